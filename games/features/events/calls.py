"""Whose round has begun, and at which table. Two queries answer for everyone."""

from typing import Any

import msgspec

from games.play.roster import Roster
from games.plumbing import database
from games.protocol.frames import EventTable

_TABLES = """
    SELECT id, code, roster FROM games_table WHERE closed_at IS NULL AND roster IS NOT NULL AND NOT set_aside
"""
_SEATS = """
    SELECT s.table_id, s.user_id FROM games_table t JOIN games_seat s ON s.table_id = t.id
    WHERE t.closed_at IS NULL AND t.roster IS NOT NULL AND NOT s."left"
"""


def current() -> dict[int, EventTable]:
    """By user id. Of two events' tables, the one at which they sit."""
    tables = database.run(_TABLES)
    seated: set[tuple[Any, ...]] = set(database.run(_SEATS)) if tables else set()
    calls: dict[int, EventTable] = {}
    for table_id, code, text in tables:
        roster = msgspec.json.decode(text, type=Roster)
        for user_id in roster.expected:
            if user_id not in calls or (table_id, user_id) in seated:
                calls[user_id] = EventTable(roster.event, roster.name, code, (table_id, user_id) in seated)
    return calls
