"""Makes every prize a named one, gives players their categories, and marks published lists."""

import json
from typing import Any

from django.db import migrations, models
from django.db.models import Count, TextField
from django.db.models.functions import Cast

from league.migrations._named_prizes import player_categories, prize_columns


def fill(apps: Any, editor: Any) -> None:
    entrants, events, players = (
        apps.get_model("league", name).objects.db_manager(editor.connection.alias)
        for name in ("Entrant", "Event", "Player")
    )
    # The prizes are read as they are stored, and not as today's settings.
    columns_read = ("id", "format", "finished", "named_prizes")
    stored = list(events.values(*columns_read, raw=Cast("prizes", TextField())))
    for row in stored:
        if columns := prize_columns(row | {"prizes": json.loads(row["raw"] or "null")}):
            events.filter(pk=row["id"]).update(**columns)
    of_one = entrants.exclude(labels=[]).annotate(size=Count("member_rows")).filter(size=1)
    singles = entrants.filter(pk__in=of_one.values("pk")).values(
        "event_id", "labels", player_id=models.F("member_rows__player")
    )
    for pk, categories in player_categories(stored, singles).items():
        players.filter(pk=pk).update(categories=categories)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0015_a_currency_for_every_club"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="old_prize_rules",
            field=models.BooleanField(
                default=False, help_text="Version 0.2.0 or earlier finished it, with prizes or teams."
            ),
        ),
        migrations.RunPython(fill),
    ]
