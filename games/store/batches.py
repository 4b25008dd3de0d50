"""Ordinary moves at many tables in one commit, without waiting for a lock.

Each is worked out on this process's copy of its table, and stored only if that copy is still the latest and
nobody holds its rows. Whatever is not stored here, refusals included, is left for `writer` to decide.
"""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import django.db
from django.db import connection

from games import play
from games.play import snapshots
from games.play.table import Table
from games.plumbing import database
from games.protocol.pushes import Snapshot
from games.store import cache, columns, pushing, saving, writer

log = logging.getLogger(__name__)

MOST = 64

_MOVED = """
    WITH moved (id, version, deadline, moved_at, piled_at, last_call, due_at, hand_id, log, seconds)
    AS (VALUES {rows})
"""
_SET_TABLE = """
    UPDATE games_table SET version = moved.version + 1, deadline = CAST(moved.deadline AS float),
        moved_at = moved.moved_at, piled_at = moved.piled_at, last_call = moved.last_call,
        due_at = CAST(moved.due_at AS float)
"""
# A row that is held is skipped, so holding several tables can cause no deadlock.
_ON_POSTGRES = f"""
    {_MOVED}, free AS (
        SELECT moved.* FROM moved JOIN games_table t USING (id, version)
            JOIN games_hand h ON h.id = moved.hand_id
        FOR NO KEY UPDATE OF t, h SKIP LOCKED
    ), logged AS (
        UPDATE games_hand SET log = free.log::jsonb, seconds = free.seconds::jsonb
        FROM free WHERE games_hand.id = free.hand_id
    )
    {_SET_TABLE} FROM free moved WHERE games_table.id = moved.id RETURNING games_table.id
"""
_TABLES_ON_SQLITE = f"""
    {_MOVED} {_SET_TABLE} FROM moved WHERE (games_table.id, games_table.version) = (moved.id, moved.version)
    RETURNING id
"""
_HANDS_ON_SQLITE = """
    UPDATE games_hand SET log = moved.column2, seconds = moved.column3
    FROM (VALUES {rows}) AS moved WHERE id = moved.column1
"""


class Order(NamedTuple):
    code: str
    change: Callable[[Table, float], Table]


class _Move(NamedTuple):
    step: play.Step
    snapshot: Snapshot
    row: tuple[object, ...]


def store(orders: Sequence[Order]) -> list[bool]:
    """Whether each was stored. Of two at one table, the second never is."""
    moves: dict[int, _Move] = {}
    seen: set[str] = set()
    for number, order in enumerate(orders):
        if order.code not in seen:
            seen.add(order.code)
            with suppress(Exception):
                if move := _work_out(order):
                    moves[number] = move
    stored = _write([move.row for move in moves.values()]) if moves else set()
    made = {number: move for number, move in moves.items() if move.step.table.id in stored}
    database.after_commit(_announce, made.values())
    for move in made.values():
        writer.tell_subscribers(*move.step)
    return [number in made for number in range(len(orders))]


def _work_out(order: Order) -> _Move | None:
    old = cache.get(order.code)
    if old is None:
        return None
    new, events = play.step(old, time.time(), order.change)
    if not (events and (hand := new.hand) and saving.is_only_play(old, new, events)):
        return None
    new = new.but(version=old.version + 1)
    row = (
        *(new.id, old.version, new.deadline, new.moved_at, new.piled_at, new.last_call, new.due_at),
        *(hand.id, columns.as_json(hand.log), columns.as_json(hand.seconds)),
    )
    return _Move(play.Step(new, events), snapshots.take(new), row)


def _announce(moves: Iterable[_Move]) -> None:
    for move in moves:
        cache.keep(move.step.table)
        pushing.send(move.step.table.code, move.snapshot)


def _write(rows: Sequence[tuple[object, ...]]) -> set[object]:
    """The ids of the tables whose move was stored."""
    try:
        if connection.vendor == "postgresql":
            return {row[0] for row in database.run_for_rows(_ON_POSTGRES, rows)}
        with database.writing():
            stored = {row[0] for row in database.run_for_rows(_TABLES_ON_SQLITE, rows)}
            if stored:
                database.run_for_rows(_HANDS_ON_SQLITE, [row[-3:] for row in rows if row[0] in stored])
        return stored
    except django.db.OperationalError:
        raise
    except django.db.DatabaseError as error:  # One table's fault must not be the others'.
        log.warning("A batch was refused, and its moves are left to the lock: %s", type(error).__name__)
        return set()
