from typing import Any

from django.db import migrations, models


def count_bans(apps: Any, editor: Any) -> None:
    """So that the sessions and links of those who are banned now do not return either."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    users.filter(is_active=False, closed_at=None).update(times_banned=1, reset_link_number=1)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_tone_placement")]

    operations = [
        migrations.AddField(
            "user", "suspension_reason", models.TextField(db_default="", default="", editable=False)
        ),
        migrations.AddField(
            "user", "ban_reason", models.TextField(db_default="", default="", editable=False)
        ),
        migrations.AddField(
            "user", "times_banned", models.PositiveIntegerField(db_default=0, default=0, editable=False)
        ),
        migrations.AddField(
            "user", "reset_link_number", models.PositiveIntegerField(db_default=0, default=0, editable=False)
        ),
        migrations.AddField("user", "reset_link_issued_at", models.DateTimeField(editable=False, null=True)),
        migrations.RunPython(count_bans, migrations.RunPython.noop),
    ]
