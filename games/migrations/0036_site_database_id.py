from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0035_ladder_and_milestones")]

    operations = [
        migrations.AddField(
            "site", "database_id", models.CharField(db_default="", default="", max_length=64)
        ),
    ]
