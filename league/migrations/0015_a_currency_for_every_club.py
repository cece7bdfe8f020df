"""Gives each club that has no currency sign the one that is likely in its time zone."""

from typing import Any

from django.db import migrations

from league.text.currencies import likely_sign


def infer_currencies(apps: Any, schema_editor: Any) -> None:
    clubs = apps.get_model("league", "Club").objects.using(schema_editor.connection.alias)
    for pk, time_zone in list(clubs.filter(currency="").values_list("pk", "time_zone")):
        clubs.filter(pk=pk).update(currency=likely_sign(time_zone))


class Migration(migrations.Migration):
    dependencies = [("league", "0014_repeating_nights")]

    operations = [migrations.RunPython(infer_currencies, migrations.RunPython.noop)]
