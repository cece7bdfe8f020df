import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0012_fill_people_and_payments"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='entrant',
            name='one_entry_for_a_player',
        ),
        migrations.RemoveConstraint(
            model_name='entrant',
            name='an_entrant_is_somebody',
        ),
        migrations.RemoveField(
            model_name='entrant',
            name='paid',
        ),
        migrations.RemoveField(
            model_name='entrant',
            name='partner',
        ),
        migrations.RemoveField(
            model_name='entrant',
            name='player',
        ),
        migrations.RemoveField(
            model_name='signup',
            name='paid',
        ),
        migrations.RemoveField(
            model_name='signup',
            name='people',
        ),
        migrations.RemoveField(
            model_name='signup',
            name='vouched',
        ),
        migrations.AlterField(
            model_name='signup',
            name='name',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='entrant',
            name='members',
            field=models.ManyToManyField(related_name='entries', through='league.EntrantMember', to='league.player'),
        ),
    ]
