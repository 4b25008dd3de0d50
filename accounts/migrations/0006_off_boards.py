from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_avatars"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="off_boards",
            field=models.BooleanField(db_default=False, default=False, verbose_name="off the boards"),
        ),
    ]
