"""Bringing a round's tables into line with the event: each in a transaction of its own.

The next call fills any table that a killed process left empty.
"""

import time
from contextlib import suppress
from typing import NamedTuple

import msgspec
from django.db import IntegrityError
from django.db.models import Q

from games.features.events import locking, rounds
from games.features.events.models import Entrant, Event
from games.models import Seat
from games.play.kinds import entrants
from games.play.roster import Roster
from games.store import facts, writer

SECONDS_AT_ONCE = 0.4  # The same worker runs every table's clock.
BUSY_SECONDS = 5  # between looks for an entrant who is playing elsewhere


class Chore(NamedTuple):
    """What one table lacks."""

    code: str
    struck: set[int]  # removed from the event, and still on its roster
    stops: bool
    unseated: list[int]


def drive(event_id: int) -> None:
    with locking.editing(event_id) as event:
        rounds.advance(event)
        chores = _chores(event) if event.phase == Event.Phase.PLAYING else []
        busy = _held_elsewhere([user_id for chore in chores for user_id in chore.unseated])
        if chores:  # Beat then asks again, until a look finds none.
            can_act = any(chore.struck or chore.stops or set(chore.unseated) - busy for chore in chores)
            event.due_at = time.time() + (0 if can_act else BUSY_SECONDS)
    stop_at = time.monotonic() + SECONDS_AT_ONCE
    for code, struck, stops, unseated in chores:
        missing = [user_id for user_id in unseated if user_id not in busy]
        with suppress(writer.Busy, IntegrityError):  # It is held, or someone just sat down elsewhere.
            for user_id in struck:
                writer.change(code, entrants.strike, user_id)
            if stops:
                writer.change(code, entrants.stop)
            seated = bool(missing) and _seat(code, missing)
            if (seated or struck or stops) and time.monotonic() > stop_at:
                locking.drive_soon(event_id)  # Only after progress, or such calls would pile up.
                return


def _chores(event: Event) -> list[Chore]:
    tables = rounds.open_tables(event)
    removed = set(event.entrants.filter(status=Entrant.Status.REMOVED).values_list("user", flat=True))
    accounted_for = removed | set(Seat.objects.filter(table__in=tables).values_list("user", flat=True))
    chores = []
    for code, stored, set_aside in tables.values_list("code", "roster", "set_aside"):
        roster = msgspec.convert(stored, Roster)
        deals = not (event.ending or roster.time_up)
        unseated = [user_id for user_id in roster.expected if user_id not in accounted_for] if deals else []
        chore = Chore(code, roster.members & removed, event.ending and not roster.time_up, unseated)
        if chore.struck or chore.stops or (chore.unseated and not set_aside):
            chores.append(chore)
    return chores


def _held_elsewhere(user_ids: list[int]) -> set[int]:
    """Those who are at another event's table, or who leave theirs after its hand."""
    seats = Seat.objects.filter(user__in=user_ids, left=False, table__set_aside=False)
    return set(seats.filter(Q(table__roster__isnull=False) | Q(leaving=True)).values_list("user", flat=True))


def _seat(code: str, user_ids: list[int]) -> bool:
    """Whether that changed the table."""
    senders = [facts.sender(user_id) for user_id in user_ids]
    for number, sender in enumerate(senders):
        if (elsewhere := sender.seated_at or sender.claim_at) and elsewhere != code:
            with suppress(writer.Busy):
                writer.change(elsewhere, entrants.call_away, sender.user_id)
            senders[number] = facts.sender(sender.user_id)
    return writer.change(code, entrants.seat, senders).snapshot is not None
