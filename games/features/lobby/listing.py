"""The public tables, as the lobby lists them."""

from collections import defaultdict
from typing import Any

import msgspec

from games.models.hand import scoring_in
from games.play.table import MOST_SEATS
from games.plumbing import database
from games.protocol.frames import ListedTable, Lobby
from games.protocol.state import Maintenance
from games.store import facts, people

LISTED_TABLES = 60
FIRST = slice(0, LISTED_TABLES)

# Every lobby page asks, and through the ORM that cost more than the rest of the page.
_TABLES = """
    SELECT id, code, stake, size, phase, turn_seconds, house_rules, programs FROM games_table t
    WHERE closed_at IS NULL AND NOT (private OR closing OR set_aside)
    ORDER BY (SELECT count(user_id) FROM games_seat WHERE table_id = t.id) >= size, stake, id
    LIMIT %s OFFSET %s
"""
_SEATS = f"""
    SELECT s.table_id, s.number, u.is_guest, u.avatar, {people.NAME}
    FROM games_seat s LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE s.table_id IN ({{marks}}) ORDER BY s.number
"""


def lobby() -> Lobby:
    notice = facts.maintenance()
    return Lobby(tables(), None if notice is None else Maintenance(notice))


def tables(span: slice = FIRST) -> list[ListedTable]:
    """Those with room first, and then by stake."""
    rows = database.select(_TABLES, [span.stop - span.start, span.start])
    if not rows:
        return []
    seats: dict[int, list[Any]] = defaultdict(list)
    for seat in database.select(_SEATS.format(marks=", ".join(["%s"] * len(rows))), [row.id for row in rows]):
        seats[seat.table_id].append(seat)
    return [_listed(row, seats[row.id]) for row in rows]


def _listed(table: Any, seats: list[Any]) -> ListedTable:
    """A bot gives way to a person, so its seat is free until someone claims it."""
    taken = [seat for seat in seats if seat.number < MOST_SEATS]
    persons = [seat for seat in taken if seat.username is not None]
    house_rules = msgspec.json.decode(table.house_rules)
    return ListedTable(
        code=table.code,
        stake=table.stake,
        chips=table.stake > 0,
        least_funds=table.stake * scoring_in(house_rules).min_stakes,
        seats=table.size,
        names=[people.name(seat) for seat in persons],
        guests=[people.name(seat) for seat in persons if seat.is_guest],
        bots=len({seat.number for seat in taken}) - len(persons),
        free=table.size - len(persons),
        waiting=len(seats) - len(taken),
        phase=table.phase,
        turn_seconds=table.turn_seconds,
        house_rules=house_rules,
        programs=bool(table.programs),
        program_names=[people.name(seat) for seat in persons if seat.is_bot],
        avatars=[seat.avatar for seat in persons],
    )
