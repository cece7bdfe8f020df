"""Drops a column that the last migration read. PostgreSQL needs that in its own transaction."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0017_stages"),
    ]

    operations = [
        migrations.RemoveField(model_name="event", name="through"),
    ]
