"""The one way to change a table: lock it, do the deed and what follows from it, commit, tell everyone."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import connection, transaction

from games.models import Phase
from games.services import database, jobs, push, snapshots, turns, upkeep
from games.services.errors import Refusal
from games.services.room import PLAY_FIELDS, Room

KEPT_ROOMS = 5000
_SELECT = f"SELECT seating_version, {', '.join(PLAY_FIELDS)} FROM games_table WHERE code = %s"
_ROW_LOCK = " FOR NO KEY UPDATE"  # SQLite's transaction already holds its one write lock

# Rooms as this process last committed them. One is trusted only after its version is checked under the lock.
_kept: dict[str, Room] = {}


@contextmanager
def editing(code: str, *, fresh: bool = False) -> Iterator[Room]:
    """Yields the locked room. `fresh` rereads what its version does not cover: names and wallets."""
    with database.writing():
        room = _lock(code, fresh)
        phase, position = room.table.phase, room.position
        yield room
        upkeep.follow_up(room, may_deal=phase == Phase.WAITING)
        if room.save():
            snapshot = room.shown = snapshots.take(room)
            transaction.on_commit(lambda: push.to_table(code, snapshot), robust=True)
        if room.table.phase == Phase.SETTLING and (phase != Phase.SETTLING or room.position is not position):
            jobs.queue("games.settle", code)
        if room.hand and room.position and room.position is not position:
            for seat in turns.bots_to_ask(room):
                jobs.queue("games.think", code, room.hand.pk, room.position.step, seat)
        transaction.on_commit(partial(_keep, room))


@contextmanager
def reading(code: str) -> Iterator[Room]:
    """Yields the room as it stands, not to be changed."""
    with database.writing():
        room = _lock(code, fresh=False)
        yield room
        transaction.on_commit(partial(_keep, room))


def prepare(code: str, seating_version: int) -> None:
    """Reads a room ahead of need, with no lock. Its table is read first, so a change meanwhile is noticed."""
    if (room := _kept.get(code)) is None or room.table.version < seating_version:
        _keep(Room.load(code))


def _lock(code: str, fresh: bool) -> Room:
    found = database.run(_SELECT if connection.vendor == "sqlite" else _SELECT + _ROW_LOCK, [code])
    if not found:
        raise Refusal("no_such_table")
    [row] = found
    seating_version, version = row[:2]
    # Taken out, so that a deed that fails leaves nothing half changed behind.
    room = _kept.pop(code, None)
    if fresh or room is None or not seating_version <= room.table.version <= version:
        room = Room.load(code)
    elif room.table.version < version:
        room.catch_up(dict(zip(PLAY_FIELDS, row[1:], strict=True)))
    room.now = time.time()
    return room


def _keep(room: Room) -> None:
    if room.table.phase != Phase.CLOSED:
        _kept[room.table.code] = room
    if len(_kept) > KEPT_ROOMS:
        with suppress(RuntimeError):  # another thread changed the dict: the next deed evicts instead
            _kept.pop(next(iter(_kept)), None)
