import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0013_no_paid_columns'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='series_date',
            field=models.DateField(help_text='Its usual date, even if it is moved.', null=True),
        ),
        migrations.AlterField(
            model_name='club',
            name='currency',
            field=models.CharField(default='$', max_length=4),
        ),
        migrations.CreateModel(
            name='Series',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=70)),
                ('every', models.CharField(choices=[('week', 'Week'), ('fortnight', 'Fortnight'), ('month', 'Month'), ('end-of-month', 'End Of Month')], max_length=12)),
                ('starts_on', models.DateField()),
                ('weeks_off', models.JSONField(default=list, help_text='A date in each, from Monday to Sunday.')),
                ('stopped', models.BooleanField(default=False)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='series', to='league.club')),
            ],
            options={
                'verbose_name_plural': 'series',
            },
        ),
        migrations.AddField(
            model_name='event',
            name='series',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='events', to='league.series'),
        ),
        migrations.AddConstraint(
            model_name='series',
            constraint=models.UniqueConstraint(models.F('club'), models.F('slug'), name='one_series_at_an_address'),
        ),
    ]
