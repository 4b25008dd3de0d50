from functools import partial
from typing import Any

from django.db import migrations


def rename_permission(apps: Any, schema_editor: Any, old: str, new: str) -> None:
    """Whoever had it, by a role or by name, keeps it."""
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    permissions.filter(content_type__app_label="backoffice", codename=old).update(codename=new)


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0008_site_settings"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [
        migrations.AlterModelOptions(
            "staffaction",
            {
                "default_permissions": (),
                "permissions": [
                    ("view_staffaction", "Can view staff action"),
                    ("manage_tables", "Can manage tables"),
                    ("manage_players", "Can manage players"),
                    ("move_chips", "Can grant, deduct and reverse chips"),
                    ("set_roles", "Can give and take away roles"),
                ],
                "verbose_name": "staff action",
                "verbose_name_plural": "staff actions",
            },
        ),
        migrations.RunPython(
            partial(rename_permission, old="view_deed", new="view_staffaction"),
            partial(rename_permission, old="view_staffaction", new="view_deed"),
        ),
    ]
