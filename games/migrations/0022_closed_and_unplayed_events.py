import time
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mend_events(apps: Any, schema_editor: Any) -> None:
    """Events that are over keep their results, except for places that were given without a hand."""
    Event, Entrant, Pairing = (apps.get_model("games", name) for name in ("Event", "Entrant", "Pairing"))
    played = Pairing.objects.filter(entrant__event=OuterRef("event"), hands__gt=0)
    Entrant.objects.filter(~Exists(played), place__isnull=False).update(place=None, net=None)

    unfinished = Event.objects.filter(due_at__isnull=False)
    Pairing.objects.filter(entrant__event__in=unfinished, entrant__status="removed").update(interrupted=True)
    closed = Entrant.objects.filter(event__in=unfinished, user__closed_at__isnull=False)
    closed.filter(pairings=None).exclude(status="removed").delete()
    abandoned = unfinished.filter(phase="open", starts_at=None, organiser__closed_at__isnull=False)
    abandoned.update(ending=True, due_at=time.time())


def list_notices(apps: Any, schema_editor: Any) -> None:
    """A table's one notice, such as why it was closed, becomes the first of its list."""
    tables = apps.get_model("games", "Table").objects
    for pk, notice in list(tables.filter(notice__isnull=False, notice_count=0).values_list("pk", "notice")):
        notice |= {"number": 1}
        tables.filter(pk=pk).update(notice=notice, notices=[notice], notice_count=1)


class Migration(migrations.Migration):
    dependencies = [("games", "0021_absence_in_events")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (mend_events, list_notices)
    ]
