"""The sweep that Celery beat asks for each second. A deadline is a column, so any process may do it."""

import logging
import time
from contextlib import suppress
from typing import NamedTuple

import django.db

from games import bots
from games.models import Phase, Pulse
from games.services import database, jobs, outages, settlement, turns, upkeep, writer
from games.services.room import Room

log = logging.getLogger(__name__)

BEAT_SECONDS = 1  # A longer backlog is left to the next sweep, so that the clock's pulse keeps beating.
LEAST_GAP_SECONDS = 0.1
PREPARE_SECONDS = 6  # Rooms are read this far ahead, so that many turns can run out at once.
_DUE = "SELECT code, due_at, phase, seating_version FROM games_table WHERE due_at <= %s ORDER BY due_at"


class Due(NamedTuple):
    code: str
    at: float
    phase: str
    seating_version: int


def sweep(until: float | None = None) -> None:
    """Does what is due. For what falls due before beat's next call, at `until`, it queues another sweep."""
    started = time.time()
    horizon = outages.clock_horizon(started)
    tables = [Due(*row) for row in database.run(_DUE, [started + PREPARE_SECONDS])]
    due = [table for table in tables if table.at <= (started if table.phase == Phase.SETTLING else horizon)]
    _tick_all(due, horizon, started + BEAT_SECONDS)

    coming, until = [table for table in tables if table.at > started], until or started + BEAT_SECONDS
    if coming and (again := max(coming[0].at, time.time() + LEAST_GAP_SECONDS)) < until:
        jobs.queue("games.sweep", until, after=again - time.time())
    for table in coming:
        if table.phase == Phase.PLAYING and time.time() < started + BEAT_SECONDS / 3:
            with suppress(Exception):  # Its tick will meet the same fault, and report it.
                writer.prepare(table.code, table.seating_version)


def _tick_all(tables: list[Due], horizon: float, stop_at: float) -> None:
    lateness = 0.0
    for table in tables:
        if time.time() > stop_at:
            break
        try:
            tick(table.code, horizon)
        except (django.db.OperationalError, django.db.InterfaceError):
            raise
        except Exception:  # One broken table must not stop the clock of all.
            log.exception("The clock failed at table %s", table.code)
        lateness = max(lateness, time.time() - table.at)
    if lateness:
        with database.in_turn():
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
