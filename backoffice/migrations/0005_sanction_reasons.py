from typing import Any

from django.db import migrations


def copy_reasons(apps: Any, editor: Any) -> None:
    """Whoever is suspended or banned now is shown the reason from the log."""
    database = editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(database).filter(closed_at=None)
    log = apps.get_model("backoffice", "StaffAction").objects.using(database).order_by("-pk")
    for action, field, restricted in (
        ("suspend", "suspension_reason", users.filter(is_suspended=True)),
        ("ban", "ban_reason", users.filter(is_active=False)),
    ):
        for pk in list(restricted.values_list("pk", flat=True)):
            latest = log.filter(player=pk, action__in=[action, f"un{action}"]).first()
            if latest and latest.action == action:
                users.filter(pk=pk).update(**{field: latest.reason})


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0004_account_actions"), ("accounts", "0003_bans_and_reset_links")]

    operations = [migrations.RunPython(copy_reasons, migrations.RunPython.noop)]
