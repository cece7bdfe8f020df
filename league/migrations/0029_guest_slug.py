from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0028_index_only_superseded_facts'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='guest_slug',
            field=models.CharField(blank=True, db_default='', db_index=True, help_text='Its club’s slug while it had no account, which old links still have.', max_length=20),
        ),
    ]
