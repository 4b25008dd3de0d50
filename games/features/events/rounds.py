"""From entry to the podium. Whatever is due follows from the rows, so a lost or doubled call does no harm."""

import time
from collections import defaultdict
from datetime import UTC, datetime

from django.db.models import QuerySet
from django.utils import timezone

from games import rules
from games.features.events import event_queries, locking, nights, removing, scheduling, seating_plan
from games.features.events.models import Entrant, Event, Pairing
from games.models import Table
from games.play.policy import Policy
from games.play.roster import Roster
from games.play.table import Terms
from games.plumbing import database
from games.store import facts, opening

FEWEST, MOST = 3, 256
FEWEST_TO_GO_ON = 2
FINAL_FROM_ROUNDS = 3
LATE_START_SECONDS = 30 * 60  # how long a scheduled event waits for its third entrant
LATE_NIGHT_SECONDS = 2 * 3600  # how long a club's night does, before it is called off
PAUSED_SECONDS = 24 * 3600
# An event is looked at when something happens to it, and this often in case one of its tables has a fault.
LOOK_SECONDS = 60
MAINTENANCE_SECONDS = 5

# The last two find what was written before the machine's clock stepped back.
_DUE = """
    SELECT id FROM games_event WHERE due_at <= %s
    UNION SELECT e.event_id FROM games_pairing p JOIN games_entrant e ON e.id = p.entrant_id WHERE p.unnoticed
    UNION SELECT id FROM games_event WHERE due_at > %s AND phase = 'playing' AND NOT paused
    UNION SELECT id FROM games_event WHERE lapsed_at > %s
"""


def queue_due() -> None:
    """Beat's call, each second."""
    now = time.time()
    for (event_id,) in database.run(_DUE, [now, now + 2 * LOOK_SECONDS, now]):
        locking.drive_soon(event_id)


def available(event: Event) -> QuerySet[Entrant]:
    able = {"user__is_active": True, "user__is_suspended": False}
    return event.entrants.filter(status=Entrant.Status.IN, **able).order_by("pk")


def advance(event: Event) -> None:
    """Call it with the event locked."""
    now = time.time()
    if event.phase != Event.Phase.OVER:
        removing.drop_closed_accounts(event)
        nights.follow_club(event)
    Pairing.objects.filter(entrant__event=event, unnoticed=True).update(unnoticed=False)
    if event.lapsed_at is not None and now < event.lapsed_at:
        _undo_lapse(event, event.lapsed_at)
    if event.phase == Event.Phase.OPEN:
        _await_start(event, now)
    elif event.phase == Event.Phase.PLAYING:
        # After the clock has stepped back, the round would otherwise last for the length of the step.
        ends_at = event.round_ends_at = min(event.round_ends_at or now, now + 60 * event.minutes)
        if not _tables_in_play(event, now):
            _follow_round(event, now)
        else:
            event.due_at = ends_at if now < ends_at < now + LOOK_SECONDS else now + LOOK_SECONDS


def _is_abandoned(event: Event) -> bool:
    """Its organiser has closed their account."""
    return event.organiser is not None and event.organiser.is_closed


def _await_start(event: Event, now: float) -> None:
    if event.ending or (event.starts_at is None and _is_abandoned(event)):
        _finish(event, now)
    elif event.starts_at is None:
        if event.due_at is not None and event.due_at <= now:
            _finish(event, now, lapsed_at=event.due_at)
    elif now < event.starts_at.timestamp():
        event.due_at = event.starts_at.timestamp()
    else:
        _keep_appointment(event, event.starts_at, now)


def _keep_appointment(event: Event, starts_at: datetime, now: float) -> None:
    latest = starts_at.timestamp() + (LATE_NIGHT_SECONDS if event.club_id else LATE_START_SECONDS)
    if not nights.is_last_chance(event):
        scheduling.schedule_next_week(event)
    if now > latest and (event.organiser is None or _is_abandoned(event)):
        _finish(event, now, lapsed_at=latest)
    elif now > latest:  # Its organiser can still start it by hand.
        event.starts_at, event.due_at, event.lapsed_at = None, now + scheduling.UNSTARTED_SECONDS, latest
    elif facts.maintenance() is not None:
        event.due_at = now + MAINTENANCE_SECONDS
    elif available(event).count() < FEWEST:
        event.due_at = now + LOOK_SECONDS
    else:
        start(event)


def _undo_lapse(event: Event, lapsed_at: float) -> None:
    """The site gave up on the event by a clock that was ahead, so it goes on waiting."""
    if event.phase == Event.Phase.OPEN:
        event.starts_at = datetime.fromtimestamp(lapsed_at - LATE_START_SECONDS, UTC)
    elif event.round:
        reopen(event)
    else:
        event.phase, event.finished_at = Event.Phase.OPEN, None
        if event.weekly_since:  # Its series may have skipped weeks.
            at = event.next_week()
            later = event.repeats().filter(weekly=True, created_at__gt=timezone.now())
            later.update(starts_at=at, due_at=at.timestamp())
    event.due_at, event.lapsed_at = lapsed_at, None


def reopen(event: Event) -> None:
    """An event that is over goes on, paused."""
    event.phase, event.paused, event.finished_at, event.lapsed_at = Event.Phase.PLAYING, True, None, None
    event.entrants.update(place=None, net=None)


def start(event: Event) -> None:
    now = time.time()
    scheduling.schedule_next_week(event)
    event.phase, event.starts_at, event.lapsed_at = (
        Event.Phase.PLAYING,
        datetime.fromtimestamp(now, UTC),
        None,
    )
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
    if event.ending or event.round >= event.rounds or (event.paused and _is_abandoned(event)):
        _finish(event, now)
    elif event.paused and given_up_at <= now:
        _finish(event, now, lapsed_at=given_up_at)
    elif event.paused:
        event.due_at = given_up_at
    elif facts.maintenance() is not None:
        event.due_at = now + MAINTENANCE_SECONDS
    else:
        _begin_round(event, now)


def _begin_round(event: Event, now: float) -> None:
    """Opens the tables with their rosters. `round_tables.drive` then seats people, a table at a time."""
    users = dict(available(event).values_list("pk", "user"))
    if len(users) < FEWEST_TO_GO_ON:
        _finish(event, now)
        return
    tables = _arrange(event, list(users))
    event.round, event.round_ends_at, event.due_at = event.round + 1, now + 60 * event.minutes, now
    house_rules, pairings = rules.HouseRules.from_json(event.house_rules), []
    policy = Policy(private=True, club=event.club_id)
    for entrants in tables:
        user_ids = tuple(users[entrant] for entrant in entrants)
        roster = Roster(event.code, event.name, event.round, user_ids, event.round_ends_at)
        terms = Terms(0, len(entrants), event.turn_seconds, house_rules, event.programs)
        table = opening.open_empty(terms, policy, roster=roster, hands=event.hands)
        pairings += [Pairing(entrant_id=one, round=event.round, table_id=table.id) for one in entrants]
    Pairing.objects.bulk_create(pairings)


def _arrange(event: Event, entrants: list[int]) -> list[list[int]]:
    seed = f"{event.code} {event.round}"
    if event.round + 1 == event.rounds >= FINAL_FROM_ROUNDS:
        playing = set(entrants)
        return seating_plan.by_rank(
            [line.entrant for line in event_queries.lines(event) if line.entrant in playing], seed
        )
    earlier: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    past = Pairing.objects.filter(entrant__event=event).order_by("pk")
    for number, table_id, entrant in past.values_list("round", "table", "entrant"):
        earlier[number][table_id].append(entrant)
    return seating_plan.mixed(entrants, [list(tables.values()) for tables in earlier.values()], seed)


def _finish(event: Event, now: float, lapsed_at: float | None = None) -> None:
    """Nobody gets a place unless a hand was played."""
    event.phase, event.due_at, event.finished_at = Event.Phase.OVER, None, datetime.fromtimestamp(now, UTC)
    event.paused = event.ending = event.weekly = False
    event.lapsed_at = lapsed_at
    lines = event_queries.lines(event) if event_queries.is_scored(event) else []
    placed = [Entrant(pk=line.entrant, place=line.place, net=line.net) for line in lines]
    Entrant.objects.bulk_update(placed, ["place", "net"])
