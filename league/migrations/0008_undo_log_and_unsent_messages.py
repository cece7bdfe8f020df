from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def forget_answers(apps: Any, schema_editor: Any) -> None:
    """They were encrypted another way. Their keys still stop a repeat from acting twice."""
    apps.get_model("league", "Receipt").objects.update(answer=None)


def reopen_failed_imports(apps: Any, schema_editor: Any) -> None:
    """An import that was given up said “Being imported” for ever. It now says why it stopped."""
    apps.get_model("league", "Job").objects.filter(task="upcard.import").update(failure="")


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0007_uids_and_security_facts"),
    ]

    operations = [
        migrations.CreateModel(
            name="UndoRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("operation", models.UUIDField(db_index=True)),
                (
                    "undoes",
                    models.UUIDField(help_text="The operation that this one put back.", null=True),
                ),
                (
                    "schema",
                    models.CharField(
                        help_text="It is void once the tables have changed.", max_length=16
                    ),
                ),
                ("footprint", models.JSONField()),
                ("rows", models.JSONField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="UnsentMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("people", models.JSONField()),
                (
                    "was_refused",
                    models.BooleanField(
                        default=False, help_text="The mail server would not take it."
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveField(
            model_name="letter",
            name="begun_at",
        ),
        migrations.AddField(
            model_name="change",
            name="operation",
            field=models.UUIDField(
                help_text="Lines of one operation are undone together.", null=True
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="claim",
            field=models.UUIDField(
                help_text="The token of the run that holds the lease.", null=True
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="fallback",
            field=models.JSONField(
                help_text="The `UnsentMessage` to make if it is refused.", null=True
            ),
        ),
        migrations.AddField(
            model_name="receipt",
            name="is_final",
            field=models.BooleanField(default=True, help_text="False while it waits for a job."),
        ),
        migrations.AddField(
            model_name="round",
            name="drawn_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="upload",
            name="operation",
            field=models.UUIDField(
                help_text="That of its import, by which it is undone.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="answer",
            field=models.BinaryField(help_text="Encrypted under the sender’s secret.", null=True),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(
                condition=models.Q(("operation__isnull", False)),
                fields=["operation"],
                name="lines_of_operation",
            ),
        ),
        migrations.AddField(
            model_name="undorecord",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="undo_records",
                to="league.club",
            ),
        ),
        migrations.AddField(
            model_name="unsentmessage",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="unsent_messages",
                to="league.club",
            ),
        ),
        migrations.AlterField(
            model_name="securityfact",
            name="kind",
            field=models.CharField(
                choices=[
                    ("account", "An account’s address and password"),
                    ("role", "A member’s role, or removal"),
                    ("removed-address", "Whoever has an address was removed from a club"),
                    ("revoked", "A token or an invitation was revoked or used"),
                    ("revoked-label", "A token was revoked before these facts were kept"),
                    ("link-key", "The key in a team’s, a table’s or a door’s link"),
                    ("unsubscribed", "Whether an address has stopped its mail"),
                    ("anonymised", "Whether a player is anonymous"),
                    ("reworded", "How text was reworded when a player was anonymised"),
                    ("merged", "Whom a player was merged into"),
                    ("privacy", "Who may see a club, a season or an event"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(forget_answers, migrations.RunPython.noop),
        migrations.RunPython(reopen_failed_imports, migrations.RunPython.noop),
    ]
