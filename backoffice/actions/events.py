"""Scheduling and ending events."""

from typing import Any

from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
from games.features.events import organising, rounds
from games.features.events.models import Event


def schedule(asked: StaffRequest, **terms: Any) -> StaffAction:
    with logged(asked, Action.SCHEDULE_EVENT) as entry:
        entry.event = rounds.create(listed=True, **terms)
    return entry


def end(asked: StaffRequest, event: Event) -> StaffAction:
    with logged(asked, Action.END_EVENT, event=event) as entry:
        organising.end_as_staff(event.pk)
    return entry
