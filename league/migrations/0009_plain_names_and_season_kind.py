from typing import Any

from django.db import migrations, models


def set_kinds(apps: Any, schema_editor: Any) -> None:
    seasons = apps.get_model("league", "Season").objects
    seasons.filter(ranking_rules__isnull=False).update(kind="nights")
    seasons.filter(pairs_league__isnull=False).update(kind="pairs-league")


class Migration(migrations.Migration):
    dependencies = [("league", "0008_undo_log_and_unsent_messages")]

    operations = [
        migrations.RenameModel("Receipt", "IdempotencyRecord"),
        migrations.RenameModel("Letter", "OutgoingEmail"),
        migrations.RenameModel("MailStop", "Unsubscribe"),
        migrations.RenameModel("Parcel", "JobFile"),
        migrations.RenameField("Event", "outline", "structure_revision"),
        migrations.RenameField("Event", "league", "match_rules"),
        migrations.RenameField("Season", "league", "match_rules"),
        migrations.RenameField("Season", "nights", "ranking_rules"),
        migrations.AddField(
            "Season",
            "kind",
            models.CharField(
                max_length=12,
                default="pub-league",
                choices=[
                    ("pub-league", "Pub League"),
                    ("nights", "Nights"),
                    ("pairs-league", "Pairs League"),
                ],
            ),
            preserve_default=False,
        ),
        migrations.RunPython(set_kinds),
    ]
