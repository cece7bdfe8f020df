"""Give rows a uid, and add the table of facts that outlive a restore.

An older backup is migrated when it is restored. Its rows must then get the uids that the same rows
got in the live database, so each is derived from what cannot have changed in between.
"""

import uuid
from typing import Any

from django.db import migrations, models

NAMESPACE = uuid.UUID("6f1d0c0e-5a0b-4c53-9d57-3b6f0a7e2c41")
MODELS = ("club", "player", "table", "team", "user")
# An id alone is not enough: a restore hands it out again, to someone else.
IDENTIFIED_BY = {
    "user": ("email",),
    "club": ("slug",),
    "team": ("season__club__slug", "season__slug", "slug"),
    "table": ("event__club__slug", "event__slug", "match", "number"),
}


def derive_uids(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias

    def rows(name: str) -> Any:
        return apps.get_model("league", name).objects.using(alias)

    def store(name: str, identities: Any) -> None:
        model = apps.get_model("league", name)
        changed = [
            model(pk=pk, uid=uuid.uuid5(NAMESPACE, repr((name, pk, *rest))))
            for pk, *rest in identities
        ]
        rows(name).bulk_update(changed, ["uid"], batch_size=200)

    for name, columns in IDENTIFIED_BY.items():
        store(name, rows(name).values_list("pk", *columns))
    # A player goes by their first name of all. A former name with a slug came from a merge.
    renames = rows("formername").filter(slug="").exclude(name="").order_by("-pk")
    original = dict(renames.values_list("player", "name"))
    players = rows("player").values_list("pk", "club__slug", "full_name")
    store("player", [(pk, club, original.get(pk, name)) for pk, club, name in players])


def record_past_removals(apps: Any, schema_editor: Any) -> None:
    """Turn the removals and revocations in each club's history into facts."""
    alias = schema_editor.connection.alias

    def rows(name: str) -> Any:
        return apps.get_model("league", name).objects.using(alias)

    def record(kind: str, subject: str, value: Any, line: Any) -> None:
        columns = {"value": value, "at": line.at}
        rows("securityfact").update_or_create(kind=kind, subject=subject, defaults=columns)

    for line in rows("change").filter(action__in=("role", "revoked")).order_by("pk"):
        club = rows("club").get(pk=line.club_id)
        if line.action == "revoked":
            # History has a token's label and not its digest, so this lists those that are good.
            standing = list(rows("apitoken").filter(club=club).values_list("digest", flat=True))
            record("revoked-label", f"{club.uid}/{line.data['name']}", standing, line)
        elif line.data.get("after") is None:
            named = rows("user").filter(name=line.data.get("who"))
            for user in named.exclude(memberships__club=club):
                record("role", f"{club.uid}/{user.uid}", None, line)
    # PostgreSQL alters no table that has checks pending, and later operations may.
    schema_editor.connection.check_constraints(table_names=["league_securityfact"])


class Migration(migrations.Migration):
    dependencies = [("league", "0006_crest_and_colour")]

    operations = [
        migrations.CreateModel(
            name="SecurityFact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("account", "An account’s address and password"),
                            ("role", "A member’s role, or removal"),
                            ("removed-address", "Whoever has an address was removed from a club"),
                            ("revoked", "A token or an invitation was revoked or used"),
                            ("revoked-label", "A token was revoked before these facts were kept"),
                            ("link-key", "The key in a team’s, a table’s or a door’s link"),
                            ("unsubscribed", "Whether an address has stopped its mail"),
                            ("anonymised", "Whether a player is anonymous"),
                            ("merged", "Whom a player was merged into"),
                            ("privacy", "Who may see a club, a season or an event"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        help_text="Made of uids and digests, never of ids.", max_length=200
                    ),
                ),
                ("value", models.JSONField(null=True)),
                ("at", models.DateTimeField()),
                (
                    "is_baseline",
                    models.BooleanField(
                        default=False,
                        help_text="A restore found it so. Any recorded decision outranks it.",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint("kind", "subject", name="one_fact_of_a_subject")
                ],
            },
        ),
        *(migrations.AddField(name, "uid", models.UUIDField(null=True)) for name in MODELS),
        migrations.RunPython(derive_uids, migrations.RunPython.noop),
        migrations.RunPython(record_past_removals, migrations.RunPython.noop),
        *(
            migrations.AlterField(
                name, "uid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)
            )
            for name in MODELS
        ),
    ]
