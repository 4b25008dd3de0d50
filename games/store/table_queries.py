"""A table as it stands. Reading takes no lock, so a row that is held cannot stop it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from django.db import connection, transaction

from games.play import snapshots
from games.play.table import Table
from games.plumbing import database
from games.protocol.pushes import Snapshot
from games.refusals import Refusal
from games.store import cache, columns, loading

SELECT = f"SELECT seating_version, version, {', '.join(columns.PLAY)} FROM games_table"
_VERSIONS = {
    "sqlite": "SELECT json_group_object(code, version) FROM games_table JOIN json_each(%s) ON code = value",
    "postgresql": "SELECT json_object_agg(code, version)::text FROM games_table"
    " WHERE code = ANY(ARRAY(SELECT json_array_elements_text(%s::json)))",
}
ATTEMPTS = 10


def at_version(code: str, found: Sequence[Sequence[Any]], *, fresh: bool = False) -> Table:
    """The table whose row `SELECT` has `found`, from as little more reading as this process's copy allows."""
    if not found:
        raise Refusal("no_such_table")
    seating_version, version, *play_values = found[0]
    table = None if fresh else cache.get(code)
    if table is None or not seating_version <= table.version <= version:
        return loading.load(code)
    return table if table.version == version else loading.catch_up(table, version, play_values)


def current(code: str) -> Table:
    """Every change raises the version, so rows read while it stood still belong together."""
    select = partial(database.run, f"{SELECT} WHERE code = %s", [code])
    found = select()
    for _ in range(ATTEMPTS):
        kept = cache.get(code)
        if kept and found and kept.version == found[0][1]:
            return kept
        table, before, found = at_version(code, found), found, select()
        if found == before:
            transaction.on_commit(partial(cache.keep, table))
            return table
    raise Refusal("unavailable")


def snapshot(code: str) -> Snapshot:
    return snapshots.take(current(code))


def versions(codes: Sequence[str]) -> dict[str, int]:
    """In one row: a thread gives up the interpreter for each that it fetches."""
    [(found,)] = database.run(_VERSIONS[connection.vendor], [columns.as_json(codes)])
    return msgspec.json.decode(found or "{}", type=dict[str, int])
