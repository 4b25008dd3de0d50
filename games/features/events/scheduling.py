"""Storing a new event, and the next of a weekly series."""

import time
from datetime import datetime

from accounts import names
from games.features.events import nights
from games.features.events.models import Event

UNSTARTED_SECONDS = 30 * 24 * 3600  # how long one with no starting time waits for its organiser


def create(*, name: str, starts_at: datetime | None = None, **terms: object) -> Event:
    due_at = starts_at.timestamp() if starts_at else time.time() + UNSTARTED_SECONDS
    return Event.objects.create(
        name=name, search_name=names.searchable(name), starts_at=starts_at, due_at=due_at, **terms
    )


def schedule_next_week(event: Event) -> None:
    """A weekly event hands its series on, once: when its time comes, or it is started or called off."""
    if not event.weekly:
        return
    terms = event.terms() | (nights.terms_of(event.club) if event.club else {})
    event.weekly, event.weekly_since = False, event.weekly_since or event.starts_at
    terms |= {"weekly": True, "weekly_since": event.weekly_since, "origin_id": event.first_id}
    create(**terms, starts_at=event.next_week(time.time()))
