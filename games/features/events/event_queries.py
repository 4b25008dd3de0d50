"""An event's rows as its pages show them."""

import time
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery, Sum
from django.utils.translation import gettext as _

from games.features.events import nights, standings
from games.features.events.models import Entrant, Event, EventQuerySet, Pairing
from games.features.events.standings import Line, Result, Score
from games.models import Table, club_members
from games.refusals import Refusal
from games.store import seats

PODIUM = 3  # places, each with all who share it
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


def find(code: str, viewer_id: int | None, among: EventQuerySet | None = None) -> Event:
    """An event opens for whoever has its code, and a club's night only for the club's members."""
    event = (Event.objects.all() if among is None else among).by_code(code)
    if event is None:
        raise Refusal("no_such_event", _("There is no event with that code."))
    nights.check_may_open(event, viewer_id)
    return event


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


def winners(path: str = "entrants") -> "Prefetch[str]":
    """Gives each event its `winners`: those who share its first place."""
    first = Entrant.objects.filter(place=1).select_related("user").order_by("pk")
    return Prefetch(path, first, to_attr="winners")


def finished(events: EventQuerySet) -> EventQuerySet:
    """Those of them that began, newest first."""
    over = events.filter(phase=Event.Phase.OVER, round__gt=0)
    return with_counts(over).prefetch_related(winners()).order_by("-finished_at")


def listed() -> QuerySet[Event]:
    """Not yet over: those still to start first."""
    events = Event.objects.unfinished().filter(listed=True)
    events = events.exclude(starts_at=None, organiser__is_active=False)  # Nobody can start those.
    return with_counts(events).order_by("phase", "-weekly", "due_at")


def unfinished_of(user_id: int) -> QuerySet[Event]:
    """Those that they organise or have entered, and their clubs' nights."""
    entered = Entrant.objects.filter(user=user_id).exclude(status=Entrant.Status.REMOVED).values("event")
    own = Q(organiser=user_id) | Q(pk__in=entered, club=None) | Q(club__in=club_members.clubs_of(user_id))
    return with_counts(Event.objects.unfinished().filter(own)).prefetch_related("club").order_by("due_at")


def is_own_code(user_id: int, code: str) -> bool:
    return unfinished_of(user_id).filter(code=code).exists()


def finished_of(user_id: int) -> QuerySet[Entrant]:
    """Newest first, each with how many `people` were placed."""
    placed = Entrant.objects.filter(place__isnull=False)
    people = (
        placed.filter(event=OuterRef("event")).values("event").annotate(count=Count("pk")).values("count")
    )
    own = placed.filter(user=user_id).select_related("event").annotate(people=Subquery(people))
    return own.prefetch_related(winners("event__entrants")).order_by("-event__finished_at")


def podiums_of(user_id: int, viewer_id: int | None) -> QuerySet[Entrant]:
    """Those that the viewer may know of. An event `is_known` if it was listed, or they had its code."""
    took_part = Entrant.objects.filter(user=viewer_id or 0).values("event")
    known = Q(event__listed=True) | Q(event__club__isnull=False)
    known |= Q(event__organiser=viewer_id or 0) | Q(event__in=took_part)
    own = finished_of(user_id).filter(club_members.open_to(viewer_id, "event__club"), place__lte=PODIUM)
    return own.prefetch_related(None).annotate(is_known=known)


def live_entries(user_id: int) -> QuerySet[Entrant]:
    """In events for which a round may yet begin."""
    entered = Entrant.objects.filter(user=user_id, event__due_at__isnull=False).select_related("event")
    return entered.exclude(status=Entrant.Status.REMOVED)
