"""From entry to the podium. Whatever is due follows from the rows, so a lost or doubled call does no harm."""

import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet

from accounts import names
from games import rules
from games.events import locking, reading, seating
from games.models import Entrant, Event, Pairing, Table
from games.play.policy import Policy
from games.play.roster import Roster
from games.play.table import Terms
from games.plumbing import database
from games.store import facts, opening

FEWEST, MOST = 3, 256
FINAL_FROM_ROUNDS = 3
LATE_START_SECONDS = 30 * 60  # how long a scheduled event waits for its third entrant
UNSTARTED_SECONDS = 30 * 24 * 3600
PAUSED_SECONDS = 24 * 3600
WEEK = timedelta(weeks=1)


def queue_due() -> None:
    """Beat's call, each second."""
    for (event_id,) in database.run("SELECT id FROM games_event WHERE due_at <= %s", [time.time()]):
        locking.drive_soon(event_id)


def create(*, name: str, starts_at: datetime | None = None, **terms: object) -> Event:
    due_at = starts_at.timestamp() if starts_at else time.time() + UNSTARTED_SECONDS
    return Event.objects.create(
        name=name, search_name=names.searchable(name), starts_at=starts_at, due_at=due_at, **terms
    )


def available(event: Event) -> QuerySet[Entrant]:
    able = {"user__is_active": True, "user__is_suspended": False}
    return event.entrants.filter(status=Entrant.Status.IN, **able).order_by("pk")


def advance(event: Event) -> None:
    """Call it with the event locked."""
    now = time.time()
    if event.phase == Event.Phase.OPEN:
        if event.ending:
            _finish(event, now)
        elif event.due_at is not None and event.due_at <= now:
            _keep_appointment(event, now)
    elif event.phase == Event.Phase.PLAYING and not _tables_in_play(event, now):
        _follow_round(event, now)


def _keep_appointment(event: Event, now: float) -> None:
    if event.starts_at is None:
        _finish(event, now)
        return
    late = now - event.starts_at.timestamp()
    if event.weekly:
        weeks = 1 + int(late // WEEK.total_seconds())
        create(**event.terms(), starts_at=event.starts_at + weeks * WEEK, weekly=True)
        event.weekly = False
    if late <= LATE_START_SECONDS:
        if available(event).count() >= FEWEST and facts.maintenance() is None:
            start(event)
    elif event.organiser_id:  # They can still start it by hand.
        event.starts_at, event.due_at = None, now + UNSTARTED_SECONDS
    else:
        _finish(event, now)


def start(event: Event) -> None:
    now = time.time()
    event.entrants.filter(user__closed_at__isnull=False).delete()
    event.phase, event.starts_at = Event.Phase.PLAYING, datetime.fromtimestamp(now, UTC)
    _begin_round(event, now)


def _tables_in_play(event: Event, now: float) -> bool:
    """A table that is set aside is waited for only until the round's time is up."""
    tables = open_tables(event)
    is_up = event.ending or (event.round_ends_at or 0) <= now
    return (tables.filter(set_aside=False) if is_up else tables).exists()


def open_tables(event: Event) -> QuerySet[Table]:
    paired = Pairing.objects.filter(entrant__event=event, round=event.round, done=False)
    return Table.objects.filter(pk__in=paired.values("table"))


def _follow_round(event: Event, now: float) -> None:
    given_up_at = (event.round_ends_at or now) + PAUSED_SECONDS
    if event.ending or event.round >= event.rounds or (event.paused and given_up_at <= now):
        _finish(event, now)
    elif event.paused:
        event.due_at = given_up_at
    elif facts.maintenance() is None:
        _begin_round(event, now)


def _begin_round(event: Event, now: float) -> None:
    """Opens the tables with their rosters. `games.events.tables` then seats people, a table at a time."""
    users = dict(available(event).values_list("pk", "user"))
    if len(users) < 2:
        _finish(event, now)
        return
    tables = _arrange(event, list(users))
    event.round, event.round_ends_at, event.due_at = event.round + 1, now + 60 * event.minutes, now
    house_rules, pairings = rules.HouseRules.from_json(event.house_rules), []
    for entrants in tables:
        user_ids = tuple(users[entrant] for entrant in entrants)
        roster = Roster(event.code, event.name, event.round, user_ids, event.round_ends_at)
        terms = Terms(0, len(entrants), event.turn_seconds, house_rules, event.programs)
        table = opening.open_empty(terms, Policy(private=True), roster=roster, hands=event.hands)
        pairings += [Pairing(entrant_id=one, round=event.round, table_id=table.id) for one in entrants]
    Pairing.objects.bulk_create(pairings)


def _arrange(event: Event, entrants: list[int]) -> list[list[int]]:
    seed = f"{event.code} {event.round}"
    if event.round + 1 == event.rounds >= FINAL_FROM_ROUNDS:
        playing = set(entrants)
        return seating.by_rank(
            [line.entrant for line in reading.lines(event) if line.entrant in playing], seed
        )
    earlier: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    past = Pairing.objects.filter(entrant__event=event).order_by("pk")
    for number, table_id, entrant in past.values_list("round", "table", "entrant"):
        earlier[number][table_id].append(entrant)
    return seating.mixed(entrants, [list(tables.values()) for tables in earlier.values()], seed)


def _finish(event: Event, now: float) -> None:
    event.phase, event.due_at, event.finished_at = Event.Phase.OVER, None, datetime.fromtimestamp(now, UTC)
    event.paused = event.ending = event.weekly = False
    lines = reading.lines(event) if event.round else []
    placed = [Entrant(pk=line.entrant, place=line.place, net=line.net) for line in lines]
    Entrant.objects.bulk_update(placed, ["place", "net"])
