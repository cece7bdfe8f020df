"""Lets a stage take any places of a table, and carry their points."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import league.models.fields
import league.pairing.intake
from league.migrations._stages import stage_columns


def fill(apps: Any, editor: Any) -> None:
    events, seasons = (
        apps.get_model("league", name).objects.db_manager(editor.connection.alias)
        for name in ("Event", "Season")
    )
    pairs_leagues = set(seasons.filter(kind="pairs-league").values_list("pk", flat=True))
    of_teams = set(events.filter(match_rules__isnull=False).values_list("pk", flat=True))
    for row in list(events.values("id", "format", "season_id", "qualifier_id", "through")):
        if columns := stage_columns(row, pairs_leagues, of_teams=row["id"] in of_teams):
            events.filter(pk=row["id"]).update(**columns)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0016_prizes_as_published"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="qualifier",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="later_stages",
                to="league.event",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="intake",
            field=league.models.fields.SettingsField(
                league.pairing.intake.Intake, blank=True, null=True
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="follows_table",
            field=models.BooleanField(
                default=False, help_text="Its entrants change if the table before it does."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="carried",
            field=models.JSONField(
                blank=True, help_text="Points from the stage before, as a ratio.", null=True
            ),
        ),
        migrations.RunPython(fill),
    ]
