"""A club's nights as its pages show them."""

from collections import defaultdict
from typing import NamedTuple

from accounts.models import User
from games.features.clubs.models import Member
from games.features.events import event_queries
from games.features.events.models import Entrant, Event, EventQuerySet

NAMES_SHOWN = 8


class Night(NamedTuple):
    event: Event
    people: list[User]  # the first who are coming
    others: int
    own_status: str | None  # None if the viewer has not entered


def coming(member: Member) -> list[Night]:
    """Those that are not over: one that is under way first, and then the soonest."""
    events = list(Event.objects.unfinished().filter(club=member.club_id).order_by("-phase", "due_at"))
    if not events:
        return []
    people: dict[int, list[int]] = defaultdict(list)
    own = {}
    entered = Entrant.objects.filter(event__in=events, user__is_active=True).order_by("pk")
    for event_id, user_id, status in entered.values_list("event", "user", "status"):
        if status in (Entrant.Status.IN, Entrant.Status.AWAY):
            people[event_id].append(user_id)
        if user_id == member.user_id:
            own[event_id] = status
    users = User.objects.in_bulk({user_id for ids in people.values() for user_id in ids[:NAMES_SHOWN]})
    return [
        Night(
            event,
            people=[users[user_id] for user_id in people[event.pk][:NAMES_SHOWN]],
            others=len(people[event.pk][NAMES_SHOWN:]),
            own_status=own.get(event.pk),
        )
        for event in events
    ]


def past(club_id: int) -> EventQuerySet:
    return event_queries.finished(Event.objects.filter(club=club_id))
