"""An event's rows as its pages show them."""

import time
from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from games.features.events import standings
from games.features.events.models import Entrant, Event, EventQuerySet, Pairing
from games.features.events.standings import Line, Result, Score
from games.models import Table
from games.store import seats

SOON = timedelta(hours=24)
CROWD, KEPT_SECONDS, KEPT_BOARDS = 32, 1, 8


class Place(NamedTuple):
    """An entrant's table in a round."""

    code: str
    sheet_id: str | None
    done: bool


class Row(NamedTuple):
    line: Line
    entrant: Entrant
    rounds: list[tuple[Score, Place | None]]


class TableInPlay(NamedTuple):
    code: str
    names: list[str]
    hands: int  # played so far


class Board(NamedTuple):
    stamp: str
    rows: list[Row]
    tables: list[TableInPlay]


_boards: dict[tuple[int, int], tuple[float, Board]] = {}  # by the event's id and version


def _ranked(event: Event) -> QuerySet[Entrant]:
    return event.entrants.exclude(status=Entrant.Status.REMOVED).order_by("pk")


def _pairings(event: Event) -> QuerySet[Pairing]:
    """A round may have begun since the event was read."""
    return Pairing.objects.filter(entrant__event=event, round__lte=event.round)


def is_scored(event: Event) -> bool:
    return _pairings(event).filter(hands__gt=0).exists()


def lines(event: Event) -> list[Line]:
    results = map(Result._make, _pairings(event).values_list(*Result._fields))
    return standings.rank(list(_ranked(event).values_list("pk", flat=True)), results, event.round)


def rows(event: Event) -> list[Row]:
    entrants = {entrant.pk: entrant for entrant in _ranked(event).select_related("user")}
    found = list(_pairings(event).values_list(*Result._fields, "table__code", "table__sheet", "done"))
    places = {(row[0], row[1]): Place(*row[-3:]) for row in found}
    ranked = standings.rank(list(entrants), (Result(*row[:-3]) for row in found), event.round)
    return [
        Row(
            line,
            entrants[line.entrant],
            [(s, places.get((line.entrant, n))) for n, s in enumerate(line.scores, 1)],
        )
        for line in ranked
    ]


def tables_in_play(event: Event, ranked: list[Row]) -> list[TableInPlay]:
    """The leaders' first."""
    names = defaultdict(list)
    for row in ranked:
        if row.rounds and (place := row.rounds[-1][1]) and not place.done:
            names[place.code].append(row.entrant.user.marked_name)
    playing = _pairings(event).filter(round=event.round, done=False) if names else Pairing.objects.none()
    hands = dict(playing.values_list("table__code", "table__sheet__hand_count"))
    return [TableInPlay(code, at_table, hands.get(code) or 0) for code, at_table in names.items()]


def stamp(event: Event) -> str:
    """It changes with the event's phase, its entrants and its standings."""
    current = _pairings(event).filter(round=event.round)
    found = current.aggregate(played=Sum("hands"), finished=Count("pk", filter=Q(done=True)))
    return f"{event.version}.{found['played'] or 0}.{found['finished']}"


def board(event: Event) -> Board:
    """A crowd's is worked out once a second at most, however many ask."""
    key, now = (event.pk, event.version), time.monotonic()
    made_at, kept = _boards.get(key, (0.0, None))
    if kept and now - made_at < KEPT_SECONDS:
        return kept
    current, ranked = stamp(event), rows(event)
    made = Board(current, ranked, tables_in_play(event, ranked))
    if len(ranked) > CROWD:
        if len(_boards) >= KEPT_BOARDS:
            _boards.clear()
        _boards[key] = now, made
    return made


def table_of(user_id: int, event: Event) -> str | None:
    """Where they are seated now, if that is in this event."""
    code = seats.table_of(user_id)
    return code if code and Table.objects.filter(code=code, roster__event=event.code).exists() else None


def with_counts(events: EventQuerySet) -> EventQuerySet:
    """A closed account counts only where it has a place."""
    counted = ~Q(entrants__status=Entrant.Status.REMOVED)
    counted &= Q(entrants__user__closed_at=None) | Q(entrants__place__isnull=False)
    return events.annotate(people=Count("entrants", filter=counted))


def listed(*, soon: bool = False) -> QuerySet[Event]:
    """Not yet over: those still to start first. With no starting time, one is `soon` on its first day."""
    events, now = Event.objects.unfinished().filter(listed=True), timezone.now()
    events = events.exclude(starts_at=None, organiser__is_active=False)  # Nobody can start those.
    if soon:
        events = events.filter(round__lt=F("rounds"), ending=False)
        events = events.filter(Q(starts_at__lte=now + SOON) | Q(starts_at=None, created_at__gte=now - SOON))
    return with_counts(events).order_by("phase", "-weekly", "due_at")


def unfinished_of(user_id: int) -> QuerySet[Event]:
    entered = Entrant.objects.filter(user=user_id).exclude(status=Entrant.Status.REMOVED).values("event")
    own = Event.objects.unfinished().filter(Q(organiser=user_id) | Q(pk__in=entered))
    return with_counts(own).order_by("due_at")


def finished_of(user_id: int) -> QuerySet[Entrant]:
    """Newest first, each with how many `people` were placed."""
    placed = Entrant.objects.filter(place__isnull=False)
    people = (
        placed.filter(event=OuterRef("event")).values("event").annotate(count=Count("pk")).values("count")
    )
    own = placed.filter(user=user_id).select_related("event").annotate(people=Subquery(people))
    return own.order_by("-event__finished_at")


def live_entries(user_id: int) -> QuerySet[Entrant]:
    """In events for which a round may yet begin."""
    entered = Entrant.objects.filter(user=user_id, event__due_at__isnull=False).select_related("event")
    return entered.exclude(status=Entrant.Status.REMOVED)
