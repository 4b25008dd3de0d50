import unicodedata
from typing import Any

from django.db import migrations, models


def searchable(text: str) -> str:
    plain = (
        " ".join(unicodedata.normalize("NFKC", text).split()).casefold().replace("ð", "d").replace("đ", "d")
    )
    return "".join(
        letter for letter in unicodedata.normalize("NFD", plain) if not unicodedata.combining(letter)
    )


def fill(apps: Any, editor: Any) -> None:
    log = apps.get_model("backoffice", "StaffAction").objects.using(editor.connection.alias)
    for pk, reason in list(log.values_list("pk", "reason")):
        log.filter(pk=pk).update(search_text=searchable(reason))


class Migration(migrations.Migration):
    dependencies = [("backoffice", "0002_staff_action")]

    operations = [
        migrations.AddField("staffaction", "search_text", models.TextField(default="", editable=False)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
