import re
import unicodedata
from collections import Counter
from typing import Any

from django.db import migrations, models

TONE = "[\u0300\u0301\u0303\u0309\u0323]"
ON_FIRST = re.compile(rf"(o(?={TONE}[ae])|u(?={TONE}y))(.)(.[\u0302\u0306]?)(?![\u0300-\u036f])")


def join_spellings(apps: Any, editor: Any) -> None:
    """Gives "Hòa" and "Hoà" one key. Where both are stored, they are numbered from the oldest."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    seen: Counter[str] = Counter()
    for pk, old in list(users.order_by("pk").values_list("pk", "username_key")):
        key = unicodedata.normalize("NFC", ON_FIRST.sub(r"\1\3\2", unicodedata.normalize("NFD", old)))
        if key != old or seen[key]:
            users.filter(pk=pk).update(username_key=key, namesake_number=seen[key])
        seen[key] += 1


def part_spellings(apps: Any, editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    for pk, name, key in list(users.values_list("pk", "username", "username_key")):
        if (spelling := unicodedata.normalize("NFC", name.casefold())) != key:
            users.filter(pk=pk).update(username_key=spelling)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterField("user", "username_key", models.CharField(editable=False, max_length=120)),
        migrations.AddField(
            "user",
            "namesake_number",
            models.PositiveSmallIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.RunPython(join_spellings, part_spellings),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(fields=("username_key", "namesake_number"), name="one_user_for_a_name"),
        ),
    ]
