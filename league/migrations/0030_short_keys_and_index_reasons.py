from typing import Any

from django.db import migrations, models
from django.db.models.functions import Left


def shorten_keys(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("league", "Change").objects.using(schema_editor.connection.alias)
    lines.exclude(key="").update(key=Left("key", 16))


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0029_guest_slug"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="change",
            index=models.Index(
                condition=models.Q(("reason", ""), _negated=True),
                fields=["club"],
                name="lines_with_a_reason",
            ),
        ),
        migrations.RunPython(shorten_keys),
    ]
