import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.events


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="format",
            field=models.CharField(choices=league.models.events.format_choices, max_length=20),
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64, unique=True)),
                ('request', models.CharField(help_text='A digest of what was sent.', max_length=64)),
                ('attempt', models.CharField(help_text='Which of the repeats did the writing.', max_length=32)),
                ('answer', models.BinaryField(help_text='Sealed, and null until it has been given.', null=True)),
                ('at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.RenameField(
            model_name='change',
            old_name='summary',
            new_name='prose',
        ),
        migrations.AddField(
            model_name='apitoken',
            name='made_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='change',
            name='about',
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name='change',
            name='action',
            field=models.CharField(blank=True, help_text='Empty until prose is marked.', max_length=24),
        ),
        migrations.AddField(
            model_name='change',
            name='actor',
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name='change',
            name='data',
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name='change',
            name='prose',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='change',
            name='round',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='change',
            name='undone',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='entrant',
            name='place',
            field=models.PositiveSmallIntegerField(help_text='Among those who qualified.', null=True),
        ),
        migrations.AddField(
            model_name='entrant',
            name='qualified_as',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='league.entrant'),
        ),
        migrations.AddField(
            model_name='event',
            name='through',
            field=models.PositiveSmallIntegerField(help_text='How many of each group qualify, while the seeds follow that table.', null=True),
        ),
        migrations.AddField(
            model_name='invitation',
            name='made_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='match',
            name='venue',
            field=models.ForeignKey(help_text='If its hosts moved since.', null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.venue'),
        ),
        migrations.AddField(
            model_name='season',
            name='closed',
            field=models.BooleanField(default=False, help_text='Only organisers can change a result.'),
        ),
        migrations.AddField(
            model_name='seat',
            name='since',
            field=models.PositiveSmallIntegerField(default=0, help_text='Hands played here by others.'),
        ),
        migrations.AddField(
            model_name='signinlink',
            name='made_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='upload',
            name='actor',
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name='change',
            name='by',
            field=models.TextField(help_text='What the actor was called.'),
        ),
        migrations.AlterField(
            model_name='change',
            name='reason',
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name='job',
            name='task',
            field=models.CharField(choices=[('upcard.draw', 'Draw'), ('upcard.fixtures', 'Fixtures'), ('upcard.import', 'Import'), ('upcard.standings', 'Standings'), ('upcard.standings-of-club', 'Standings Of Club'), ('upcard.upgrade', 'Upgrade')], max_length=32),
        ),
        migrations.AlterField(
            model_name='matchcard',
            name='objection',
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name='FormerName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=80)),
                ('slug', models.SlugField(blank=True, max_length=70)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_names', to='league.player')),
            ],
        ),
        migrations.CreateModel(
            name='Stint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('until', models.PositiveSmallIntegerField()),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='stints', to='league.entrant')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='stints', to='league.player')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stints', to='league.seat')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="handed_out",
            field=models.BooleanField(db_default=False, help_text="And not begun since."),
        ),
        migrations.AddField(
            model_name="job",
            name="percent",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="job",
            name="priority",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "It is short, and a request wants its answer"),
                    (3, "It will soon be wanted"),
                    (6, "A page can work it out for itself"),
                    (9, "It has a thread of its own, so that it holds up nothing else"),
                ],
                db_default=9,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="task",
            field=models.CharField(
                choices=[
                    ("upcard.draw", "Draw"),
                    ("upcard.fixtures", "Fixtures"),
                    ("upcard.import", "Import"),
                    ("upcard.restore", "Restore"),
                    ("upcard.site", "Site"),
                    ("upcard.standings", "Standings"),
                    ("upcard.standings-of-club", "Standings Of Club"),
                    ("upcard.upgrade", "Upgrade"),
                ],
                max_length=32,
            ),
        ),
        migrations.CreateModel(
            name="Parcel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("upcard.draw", "Draw"),
                            ("upcard.fixtures", "Fixtures"),
                            ("upcard.import", "Import"),
                            ("upcard.restore", "Restore"),
                            ("upcard.site", "Site"),
                            ("upcard.standings", "Standings"),
                            ("upcard.standings-of-club", "Standings Of Club"),
                            ("upcard.upgrade", "Upgrade"),
                        ],
                        max_length=32,
                    ),
                ),
                ("data", models.BinaryField()),
                ("done", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="parcels",
                        to="league.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parcels",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
