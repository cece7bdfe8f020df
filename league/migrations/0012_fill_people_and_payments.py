"""Gives each entrant its members, each person on a list a row, and each fee a payment."""

import json
from itertools import count
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import TextField
from django.db.models.functions import Cast

from league.migrations._people_and_payments import Upgrade


def fill(apps: Any, editor: Any) -> None:
    names = ("Change", "Entrant", "EntrantMember", "Event", "Payment", "Player", "SignUp")
    changes, entrants, members, events, payments, players, sign_ups = (
        apps.get_model("league", name).objects.db_manager(editor.connection.alias) for name in names
    )
    old = {row["id"]: row for row in sign_ups.order_by("pk").values()}
    # The prizes are read as they are stored, and not as today's settings.
    stored = events.values("id", "club_id", "format", "date", raw=Cast("prizes", TextField()))
    upgrade = Upgrade(
        events={row["id"]: row | {"prizes": json.loads(row["raw"] or "null")} for row in stored},
        ids=count(max(old, default=0) + 1),
        players=set(players.values_list("pk", flat=True)),
    )
    columns = ("id", "event_id", "player_id", "partner_id", "title", "paid", "withdrawn")
    upgrade.run(list(entrants.order_by("pk").values(*columns)), list(old.values()))

    members.bulk_create((members.model(**row) for row in upgrade.members), batch_size=500)
    for row in upgrade.sign_ups:
        if row["id"] in old:
            sign_ups.filter(pk=row["id"]).update(**row)
        else:
            sign_ups.create(**row)
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [sign_ups.model]):
        editor.execute(statement)
    payments.bulk_create((payments.model(**row) for row in upgrade.payments), batch_size=500)
    for pk, data in changes.filter(data__icontains="[[signup:").values_list("pk", "data"):
        changes.filter(pk=pk).update(data=upgrade.reworded(data))


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0011_people_and_payments"),
    ]

    operations = [
        migrations.RunPython(fill),
    ]
