from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kept_session_hash",
            field=models.CharField(db_default="", default="", editable=False, max_length=64),
        ),
    ]
