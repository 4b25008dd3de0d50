"""The sweep that Celery beat asks for twice a second. A deadline is a column, so any process may do it."""

import logging
import time
from contextlib import suppress

import django.db

from games import bots
from games.models import Phase, Pulse
from games.services import database, outages, settlement, turns, upkeep, writer
from games.services.room import Room

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1  # A longer backlog is left to the next sweep, so that the clock's pulse keeps beating.
PREPARE_SECONDS = 6  # Rooms are read this far ahead, so that many turns can run out at once.
_DUE = "SELECT code, due_at, phase, seating_version FROM games_table WHERE due_at <= %s ORDER BY due_at"


def sweep() -> None:
    started = time.time()
    horizon = outages.clock_horizon(started)
    soon = database.run(_DUE, [started + PREPARE_SECONDS])
    lateness = 0.0
    for code, due_at, phase, _ in soon:
        if time.time() - started > SWEEP_SECONDS:
            break
        if due_at <= (started if phase == Phase.SETTLING else horizon):
            try:
                tick(code, horizon)
            except (django.db.OperationalError, django.db.InterfaceError):
                raise
            except Exception:  # One broken table must not stop the clock of all.
                log.exception("The clock failed at table %s", code)
            lateness = max(lateness, time.time() - due_at)
    if lateness:
        with database.in_turn():
            Pulse.objects.filter(name=Pulse.CLOCK).update(lag=lateness)
    for code, due_at, phase, seating_version in soon:
        if due_at > started and phase == Phase.PLAYING and time.time() - started < outages.PULSE_SECONDS:
            with suppress(Exception):  # Its tick will meet the same fault, and report it.
                writer.prepare(code, seating_version)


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
