import datetime
import django.db.models.deletion
import django.utils.timezone
import league.models.fields
import league.pairing.options
import scoring.league_rules
import scoring.rules
import scoring.standings.credits
import scoring.standings.prizes
import scoring.standings.season
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('email', models.EmailField(max_length=254, unique=True)),
                ('name', models.CharField(max_length=80)),
                ('is_host', models.BooleanField(default=False, help_text='Runs this installation.')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('slug', models.SlugField(max_length=70, unique=True)),
                ('time_zone', models.CharField(default='UTC', max_length=64)),
                ('currency', models.CharField(blank=True, max_length=4)),
                ('audience', models.CharField(choices=[('everyone', 'Anyone, search engines included'), ('unlisted', 'Anyone with the address; search engines are asked to keep out'), ('members', 'Only the club’s organisers')], default='everyone', max_length=12)),
                ('short_names', models.BooleanField(default=False)),
                ('epoch', models.PositiveIntegerField(default=league.models.fields.new_seed, help_text='Changes on a restore, after which revisions are used again.')),
                ('revision', models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(blank=True, max_length=80)),
                ('group', models.CharField(blank=True, max_length=80)),
                ('withdrawn', models.BooleanField(default=False)),
                ('left_at', models.DateTimeField(help_text='Who left first forfeited first.', null=True)),
                ('ranked', models.BooleanField(default=True, help_text='A spare fills a seat, unranked.')),
                ('stays_at', models.PositiveSmallIntegerField(help_text="A table's number.", null=True)),
                ('seeding', models.PositiveSmallIntegerField(help_text='Its line in a bracket.', null=True)),
                ('paid', models.BooleanField(default=False)),
                ('handicap', models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('slug', models.SlugField(max_length=70)),
                ('date', models.DateField()),
                ('format', models.CharField(choices=[('rotation', 'A new partner every round'), ('own-cards', 'We seat ourselves'), ('winners-move', 'Winners move up and split'), ('winners-stay', 'Winners stay and split'), ('seat-steps', 'Each seat moves its own way'), ('federation-steps', 'World Euchre Federation steps'), ('random', 'Drawn from the hat each round'), ('round-robin', 'Round robin'), ('swiss', 'Swiss'), ('knockout', 'Knockout'), ('double-knockout', 'Double elimination'), ('league', 'League division')], max_length=20)),
                ('rules', league.models.fields.SettingsField(scoring.rules.Rules, default=scoring.rules.Rules)),
                ('credits', league.models.fields.SettingsField(scoring.standings.credits.Credits, default=scoring.standings.credits.Credits)),
                ('options', league.models.fields.SettingsField(league.pairing.options.DrawOptions, default=league.pairing.options.DrawOptions)),
                ('league', league.models.fields.SettingsField(scoring.league_rules.LeagueRules, blank=True, null=True)),
                ('prizes', league.models.fields.SettingsField(scoring.standings.prizes.PrizeRules, blank=True, null=True)),
                ('rank_by', models.JSONField(default=list)),
                ('planned_rounds', models.PositiveSmallIntegerField()),
                ('rounds_follow_format', models.BooleanField(default=False)),
                ('source', models.CharField(blank=True, help_text='A digest of what was imported.', max_length=64)),
                ('fairness', models.TextField(blank=True, help_text='The draw so far, in a sentence.')),
                ('seed', models.PositiveIntegerField(default=league.models.fields.new_seed)),
                ('published', models.BooleanField(default=True)),
                ('finished', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('outline', models.PositiveBigIntegerField(default=0, help_text='A revision of all but what happens within its games.')),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='league.club')),
                ('qualifier', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='knockouts', to='league.event')),
            ],
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('leg', models.PositiveSmallIntegerField(default=1)),
                ('first_dealer', models.PositiveSmallIntegerField(null=True)),
                ('start', models.JSONField(default=list)),
                ('revision', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('set-up', 'Set Up'), ('hand', 'Hand'), ('undo', 'Undo'), ('result', 'Result'), ('correction', 'Correction')], max_length=12)),
                ('summary', models.TextField()),
                ('reason', models.CharField(blank=True, max_length=300)),
                ('by', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('key', models.CharField(blank=True, max_length=64)),
                ('answer', models.JSONField(null=True)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='league.club')),
                ('event', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='league.event')),
                ('game', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='changes', to='league.game')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(max_length=80)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to='league.club')),
            ],
        ),
        migrations.CreateModel(
            name='Adjustment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('points', models.SmallIntegerField()),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='adjustments', to='league.entrant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='StoredStandings',
            fields=[
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='league.event')),
                ('stamp', models.CharField(max_length=80)),
                ('table', models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name='entrant',
            name='event',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='league.event'),
        ),
        migrations.CreateModel(
            name='Dispute',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('cause', models.TextField()),
                ('writes', models.JSONField()),
                ('settled', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='disputes', to='league.game')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('scorer', 'Scorer: enters and corrects results'), ('organiser', 'Organiser: also sets up and runs events'), ('owner', 'Owner: also decides who else may')], max_length=12)),
                ('label', models.CharField(max_length=80)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='league.club')),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('task', models.CharField(choices=[('upcard.draw', 'Draw'), ('upcard.fixtures', 'Fixtures'), ('upcard.import', 'Import'), ('upcard.standings', 'Standings'), ('upcard.standings-of-club', 'Standings Of Club')], max_length=32)),
                ('target', models.PositiveBigIntegerField(help_text='The id of whatever the task works on.')),
                ('detail', models.JSONField(default=dict)),
                ('asked', models.PositiveIntegerField(default=1)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('leased_until', models.DateTimeField(null=True)),
                ('failure', models.TextField(blank=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('task'), models.F('target'), name='one_job_for_a_target')],
            },
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slot', models.CharField(blank=True, max_length=16)),
                ('postponed', models.BooleanField(default=False)),
                ('moved_to', models.DateField(null=True)),
                ('settled', models.BooleanField(default=False, help_text='Captains can no longer change it.')),
                ('line_up_noted', models.BooleanField(default=False, help_text='Its flags have been seen.')),
                ('calendar_id', models.UUIDField(default=uuid.uuid4)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('away', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='away_matches', to='league.entrant')),
                ('home', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='home_matches', to='league.entrant')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='game',
            name='match',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='league.match'),
        ),
        migrations.AddField(
            model_name='change',
            name='match',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='changes', to='league.match'),
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('name_key', models.TextField()),
                ('full_name', models.CharField(max_length=80)),
                ('slug', models.SlugField(max_length=70)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='players', to='league.club')),
            ],
            options={
                'ordering': ['name_key'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='entrant',
            name='partner',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.player'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='entries', to='league.player'),
        ),
        migrations.CreateModel(
            name='PlayOff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('loser', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.entrant')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('winner', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.entrant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('released', models.BooleanField(default=False)),
                ('date', models.DateField(null=True)),
                ('half', models.PositiveSmallIntegerField(default=1)),
                ('clock_ends_at', models.DateTimeField(null=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='league.event')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='match',
            name='round',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='league.round'),
        ),
        migrations.AddField(
            model_name='game',
            name='round',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='league.round'),
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('slug', models.SlugField(max_length=70)),
                ('rules', league.models.fields.SettingsField(scoring.rules.Rules, default=scoring.rules.Rules)),
                ('league', league.models.fields.SettingsField(scoring.league_rules.LeagueRules, default=scoring.league_rules.LeagueRules)),
                ('nights', league.models.fields.SettingsField(scoring.standings.season.SeasonRules, blank=True, null=True)),
                ('rank_by', models.JSONField(default=list)),
                ('starts_on', models.DateField()),
                ('match_time', models.TimeField(default=datetime.time(20, 0))),
                ('halves', models.PositiveSmallIntegerField(default=2, help_text='2 is home and away.')),
                ('weeks_off', models.JSONField(default=list)),
                ('seed', models.PositiveIntegerField(default=league.models.fields.new_seed)),
                ('published', models.BooleanField(default=True)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='league.club')),
            ],
            options={
                'ordering': ['-starts_on', '-pk'],
            },
        ),
        migrations.AddField(
            model_name='event',
            name='season',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='league.season'),
        ),
        migrations.AddField(
            model_name='change',
            name='season',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='changes', to='league.season'),
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('leg', models.PositiveSmallIntegerField(default=1)),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='league.entrant')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='league.game')),
                ('match', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='league.match')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='league.player')),
                ('round', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='league.round')),
            ],
            options={
                'ordering': ['position'],
            },
        ),
        migrations.CreateModel(
            name='SignInLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='SitOut',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at_home', models.BooleanField(default=False)),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sit_outs', to='league.entrant')),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sit_outs', to='league.round')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='StoredHand',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('outcome', models.CharField(choices=[('made', 'Made it'), ('march', 'March'), ('euchred', 'Euchred'), ('renege', 'Renege'), ('thrown-in', 'Thrown in'), ('misdeal', 'Misdeal'), ('redeal', 'Redeal'), ('points', 'Points only'), ('penalty', 'Penalty')], max_length=12)),
                ('maker', models.PositiveSmallIntegerField(null=True)),
                ('alone', models.JSONField(default=list)),
                ('tricks', models.PositiveSmallIntegerField(null=True)),
                ('offender', models.PositiveSmallIntegerField(null=True)),
                ('side', models.PositiveSmallIntegerField(null=True)),
                ('points', models.SmallIntegerField(null=True)),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='hands', to='league.game')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
            ],
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('key', models.CharField(default=league.models.fields.new_link_key, max_length=32, unique=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tables', to='league.event')),
                ('match', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='tables', to='league.match')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='game',
            name='table',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='league.table'),
        ),
        migrations.CreateModel(
            name='Team',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('name_key', models.TextField()),
                ('slug', models.SlugField(max_length=70)),
                ('captain', models.CharField(blank=True, max_length=80)),
                ('phone', models.CharField(blank=True, max_length=40)),
                ('key', models.CharField(default=league.models.fields.new_link_key, max_length=32, unique=True)),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='teams', to='league.season')),
            ],
            options={
                'ordering': ['name_key'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Registration',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('since', models.DateField(null=True)),
                ('until', models.DateField(help_text='The first day that it no longer holds.', null=True)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='registrations', to='league.player')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='registrations', to='league.season')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='registrations', to='league.team')),
            ],
        ),
        migrations.AddField(
            model_name='entrant',
            name='team',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='league.team'),
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('data', models.BinaryField(help_text='Emptied once it is imported.')),
                ('state', models.CharField(choices=[('reading', 'Being read'), ('refused', 'Refused'), ('ready', 'Not imported yet'), ('storing', 'Being imported'), ('stored', 'Imported'), ('undone', 'Undone')], default='reading', max_length=8)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
                ('choices', models.JSONField(default=dict)),
                ('report', models.JSONField(default=dict)),
                ('made', models.JSONField(default=dict)),
                ('by', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='league.club')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Venue',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('name_key', models.TextField()),
                ('capacity', models.PositiveSmallIntegerField(default=1)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='venues', to='league.club')),
            ],
            options={
                'ordering': ['name_key'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='team',
            name='venue',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='teams', to='league.venue'),
        ),
        migrations.CreateModel(
            name='GameResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('totals', 'Totals from the card'), ('time', 'Time was called'), ('forfeit', 'Forfeit'), ('double-forfeit', 'Double forfeit'), ('void', 'Void')], max_length=16)),
                ('score', models.JSONField(default=list)),
                ('loners', models.JSONField(default=list, help_text='Loners made, by seat.')),
                ('winner', models.PositiveSmallIntegerField(null=True)),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='results', to='league.game')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('game'), condition=models.Q(('superseded', None)), name='one_game_result')],
            },
        ),
        migrations.CreateModel(
            name='HouseRules',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('name_key', models.TextField()),
                ('rules', league.models.fields.SettingsField(scoring.rules.Rules, default=scoring.rules.Rules)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='house_rules', to='league.club')),
            ],
            options={
                'ordering': ['name_key'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(models.F('club'), models.F('name_key'), name='one_rule_set_of_a_name')],
            },
        ),
        migrations.CreateModel(
            name='MatchCard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('scores', models.JSONField(default=list)),
                ('objection', models.CharField(blank=True, max_length=300)),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='league.match')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
            ],
            options={
                'ordering': ['pk'],
                'constraints': [models.UniqueConstraint(models.F('match'), models.F('side'), condition=models.Q(('superseded', None)), name='one_card_from_a_side')],
            },
        ),
        migrations.CreateModel(
            name='MatchResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('score', 'Score'), ('walkover', 'Walkover'), ('double-forfeit', 'Double forfeit')], max_length=16)),
                ('games', models.JSONField(default=list)),
                ('points', models.JSONField(default=list)),
                ('winner', models.PositiveSmallIntegerField(null=True)),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='results', to='league.match')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('match'), condition=models.Q(('superseded', None)), name='one_match_result')],
            },
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('scorer', 'Scorer: enters and corrects results'), ('organiser', 'Organiser: also sets up and runs events'), ('owner', 'Owner: also decides who else may')], max_length=12)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='league.club')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('club'), models.F('user'), name='one_membership_of_a_club')],
            },
        ),
        migrations.CreateModel(
            name='OwnCard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rounds', models.JSONField()),
                ('loners', models.PositiveSmallIntegerField(default=0)),
                ('entered', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='own_cards', to='league.entrant')),
                ('superseded', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='league.change')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('entrant'), condition=models.Q(('superseded', None)), name='one_own_card')],
            },
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(models.F('club'), models.F('name_key'), name='one_player_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(models.F('club'), models.F('slug'), name='one_player_at_an_address'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(models.F('event'), models.F('number'), name='one_round_of_a_number'),
        ),
        migrations.AddConstraint(
            model_name='match',
            constraint=models.CheckConstraint(condition=models.Q(('home', models.F('away')), _negated=True), name='nobody_plays_themselves'),
        ),
        migrations.AddConstraint(
            model_name='season',
            constraint=models.UniqueConstraint(models.F('club'), models.F('slug'), name='one_season_at_an_address'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.UniqueConstraint(models.F('club'), models.F('slug'), name='one_event_at_an_address'),
        ),
        migrations.AddConstraint(
            model_name='change',
            constraint=models.UniqueConstraint(models.F('game'), models.F('key'), condition=models.Q(('key', ''), _negated=True), name='one_write_of_a_key'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(models.F('game'), models.F('position'), name='one_player_in_a_seat'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(models.F('round'), models.F('leg'), models.F('player'), name='one_seat_in_a_round'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(models.F('match'), models.F('leg'), models.F('player'), name='one_seat_in_a_match_leg'),
        ),
        migrations.AddConstraint(
            model_name='sitout',
            constraint=models.UniqueConstraint(models.F('round'), models.F('entrant'), name='one_sit_out_in_a_round'),
        ),
        migrations.AddConstraint(
            model_name='storedhand',
            constraint=models.UniqueConstraint(models.F('game'), models.F('number'), condition=models.Q(('superseded', None)), name='one_live_hand'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(models.F('event'), models.F('number'), condition=models.Q(('match', None)), name='one_table_of_a_number'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(models.F('match'), models.F('number'), name='one_match_table_of_a_number'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(models.F('round'), models.F('table'), models.F('leg'), name='one_game_at_a_table_at_once'),
        ),
        migrations.AddConstraint(
            model_name='registration',
            constraint=models.UniqueConstraint(models.F('season'), models.F('player'), condition=models.Q(('until', None)), name='one_team_at_a_time'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(models.F('event'), models.F('player'), condition=models.Q(('partner', None)), name='one_entry_for_a_player'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(models.F('event'), models.F('team'), name='one_entry_for_a_team'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.CheckConstraint(condition=models.Q(('player__isnull', False), ('team__isnull', False), models.Q(('title', ''), _negated=True), _connector='OR'), name='an_entrant_is_somebody'),
        ),
        migrations.AddConstraint(
            model_name='venue',
            constraint=models.UniqueConstraint(models.F('club'), models.F('name_key'), name='one_venue_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='team',
            constraint=models.UniqueConstraint(models.F('season'), models.F('name_key'), name='one_team_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='team',
            constraint=models.UniqueConstraint(models.F('season'), models.F('slug'), name='one_team_at_an_address'),
        ),
    ]
