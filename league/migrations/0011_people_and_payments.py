import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0010_season_kind_constraint"),
    ]

    operations = [
        migrations.CreateModel(
            name='Charge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('amount', models.PositiveIntegerField()),
                ('note', models.CharField(max_length=300)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='EntrantMember',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
            ],
            options={
                'ordering': ['position'],
            },
        ),
        migrations.CreateModel(
            name='Payment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('fee', 'Entry fee'), ('refund', 'Entry fee given back'), ('fines', 'Fines and stakes'), ('cups', 'The tables’ cups'), ('payout', 'Prize'), ('dues', 'Dues or a season’s fee'), ('raffle', 'Raffle'), ('income', 'Other money in'), ('expense', 'Expense')], max_length=8)),
                ('amount', models.PositiveIntegerField()),
                ('tariff', models.CharField(blank=True, choices=[('ahead', 'Ahead'), ('at-the-door', 'At The Door')], help_text='Of a fee.', max_length=12)),
                ('note', models.CharField(blank=True, max_length=300)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('taken_by', models.TextField(blank=True, help_text='Empty where an earlier version did not say.')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ShortenedText',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('shortened', models.TextField()),
                ('original', models.TextField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='player',
            name='categories',
            field=models.JSONField(default=list, help_text='For prizes, in lower case, like “women”.'),
        ),
        migrations.AddField(
            model_name='signup',
            name='party',
            field=models.UUIDField(default=uuid.uuid4, help_text='Shared by those who signed up together.'),
        ),
        migrations.AddField(
            model_name='signup',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='sign_ups', to='league.player'),
        ),
        migrations.AddField(
            model_name='signup',
            name='side',
            field=models.UUIDField(help_text='Shared by those who chose to play together.', null=True),
        ),
        migrations.AddField(
            model_name='signup',
            name='title',
            field=models.CharField(blank=True, help_text='Of their side.', max_length=80),
        ),
        migrations.AddField(
            model_name='unsentmessage',
            name='about',
            field=models.JSONField(default=list, help_text='A later message about all these replaces it.'),
        ),
        migrations.AddField(
            model_name='charge',
            name='club',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='charges', to='league.club'),
        ),
        migrations.AddField(
            model_name='charge',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='charges', to='league.player'),
        ),
        migrations.AddField(
            model_name='charge',
            name='season',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='charges', to='league.season'),
        ),
        migrations.AddField(
            model_name='entrantmember',
            name='entrant',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='member_rows', to='league.entrant'),
        ),
        migrations.AddField(
            model_name='entrantmember',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.player'),
        ),
        migrations.AddField(
            model_name='payment',
            name='club',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='payments', to='league.club'),
        ),
        migrations.AddField(
            model_name='payment',
            name='entrant',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='payments', to='league.entrant'),
        ),
        migrations.AddField(
            model_name='payment',
            name='event',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='payments', to='league.event'),
        ),
        migrations.AddField(
            model_name='payment',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='payments', to='league.player'),
        ),
        migrations.AddField(
            model_name='payment',
            name='season',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='payments', to='league.season'),
        ),
        migrations.AddField(
            model_name='payment',
            name='sign_up',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='payments', to='league.signup'),
        ),
        migrations.AddField(
            model_name='shortenedtext',
            name='club',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='league.club'),
        ),
        migrations.AddConstraint(
            model_name='entrantmember',
            constraint=models.UniqueConstraint(models.F('entrant'), models.F('position'), name='one_member_in_a_place'),
        ),
    ]
