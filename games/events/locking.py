"""The one way to change an event. Its lock is never held together with a table's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django.db

from games.models import Event
from games.plumbing import database, jobs
from games.store.writer import Busy

FIRST_LOCK = 1_000_000  # An event's named lock is this plus its id.


@contextmanager
def editing(event_id: int) -> Iterator[Event]:
    """Saves what the block changed. Raise `version` to tell open pages of a change to the entrants."""
    try:
        with database.writing():
            database.hold_alone(f"event {event_id}")
            database.take_named_lock(FIRST_LOCK + event_id, database.lock_limit())
            event = Event.objects.get(pk=event_id)
            before = _values(event)
            yield event
            if _values(event) != before:
                event.version += 1
                event.save()
    except django.db.OperationalError as error:
        if database.is_lock_timeout(error):
            raise Busy from None
        raise


def _values(event: Event) -> list[Any]:
    return [getattr(event, field.attname) for field in Event._meta.fields]


def drive_soon(event_id: int) -> None:
    jobs.queue("games.drive_event", event_id, expires=5)  # Beat asks again each second.
