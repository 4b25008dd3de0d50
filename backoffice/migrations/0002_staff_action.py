from django.db import migrations


class Migration(migrations.Migration):
    """Renames the model. Its table and its permissions keep their names."""

    dependencies = [("backoffice", "0001_initial")]

    operations = [
        migrations.AlterModelTable("deed", "backoffice_deed"),
        migrations.RenameModel("Deed", "StaffAction"),
        migrations.AlterModelOptions(
            "staffaction",
            {
                "default_permissions": (),
                "permissions": [
                    ("view_deed", "Can view staff action"),
                    ("manage_tables", "Can manage tables"),
                    ("manage_players", "Can manage players"),
                    ("move_chips", "Can grant, deduct and reverse chips"),
                    ("set_roles", "Can give and take away roles"),
                ],
                "verbose_name": "staff action",
                "verbose_name_plural": "staff actions",
            },
        ),
    ]
