"""The sweep that Celery beat asks for twice a second. A deadline is a column, so any process may do it."""

import logging
import time

import django.db

from games import bots
from games.models import Phase, Pulse, Table
from games.services import outages, settlement, turns, upkeep, writer
from games.services.room import Room

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1  # A longer backlog is left to the next sweep, so that the clock's pulse keeps beating.


def sweep() -> None:
    started = time.time()
    horizon = outages.clock_horizon(started)
    due = Table.objects.filter(due_at__lte=started).order_by("due_at").values_list("code", "due_at", "phase")
    lateness = 0.0
    for code, due_at, phase in due:
        if time.time() - started > SWEEP_SECONDS:
            break
        if due_at is not None and (due_at <= horizon or phase == Phase.SETTLING):
            try:
                tick(code, horizon)
            except (django.db.OperationalError, django.db.InterfaceError):
                raise
            except Exception:  # One broken table must not stop the clock of all.
                log.exception("The clock failed at table %s", code)
            lateness = max(lateness, time.time() - due_at)
    if lateness:
        Pulse.objects.filter(name=Pulse.CLOCK).update(lag=lateness)


def tick(code: str, horizon: float) -> None:
    """Does what was due by `horizon`. It looks again under the lock, so a doubled call does nothing."""
    with writer.editing(code) as room:
        if room.table.phase == Phase.SETTLING:
            settlement.pay_out(room)
        elif room.table.phase == Phase.PLAYING:
            _enforce_turn(room, horizon)
        for seat in room.people:
            if (expiry := upkeep.seat_expiry(room, seat)) and expiry[0] <= horizon:
                room.announce(expiry[1], seat)
                room.free_seat(seat)


def _enforce_turn(room: Room, horizon: float) -> None:
    table, seat = room.table, turns.on_turn(room)
    assert table.deadline is not None
    if seat and seat.bot:
        if min(table.deadline, table.moved_at + upkeep.BOT_LATE_SECONDS) <= horizon:
            turns.apply(room, seat.number, bots.choose("easy", turns.view_of(room, seat.number)), "bot")
    elif table.deadline <= horizon:
        turns.time_out(room)
    deserted_at = turns.deserted_at(room)
    turns.time_out_leavers(room, deserted=deserted_at is not None and deserted_at <= horizon)
