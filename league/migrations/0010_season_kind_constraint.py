import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0009_plain_names_and_season_kind"),
    ]

    operations = [
        migrations.AlterField(
            model_name="jobfile",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="job_files",
                to="league.club",
            ),
        ),
        migrations.AlterField(
            model_name="jobfile",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="job_files",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("kind", "pub-league"),
                        ("pairs_league__isnull", True),
                        ("ranking_rules__isnull", True),
                    ),
                    models.Q(
                        ("kind", "nights"),
                        ("pairs_league__isnull", True),
                        ("ranking_rules__isnull", False),
                    ),
                    models.Q(
                        ("kind", "pairs-league"),
                        ("pairs_league__isnull", False),
                        ("ranking_rules__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="a_season_has_the_rules_of_its_kind",
            ),
        ),
    ]
