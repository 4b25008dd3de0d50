from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_guests")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="avatar",
            field=models.CharField(db_default="", default="", editable=False, max_length=16),
        ),
    ]
