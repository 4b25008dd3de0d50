from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_site_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="has_signed_out",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
