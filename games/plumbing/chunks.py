"""Going through many rows a few at a time, which leaves room for moves. On SQLite they wait for any write."""

import time
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from games.plumbing import database

ROWS = 100
PAUSE_SECONDS = 0.05  # Another process that waits for SQLite sleeps between its tries, and would miss a gap.


def keys_of(rows: QuerySet[Any], size: int = ROWS) -> Iterator[list[Any]]:
    """Their primary keys, a few at a time and with a pause between. It holds no transaction."""
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:size])
    while batch:
        yield batch
        if batch := list(keys.filter(pk__gt=batch[-1])[:size]):
            time.sleep(PAUSE_SECONDS)


def delete(rows: QuerySet[Any]) -> int:
    return sum(delete_now(rows.filter(pk__in=keys)) for keys in keys_of(rows))


def delete_now(rows: QuerySet[Any]) -> int:
    with database.writing():
        return rows.delete()[1].get(rows.model._meta.label, 0)


def in_order(rows: QuerySet[Any], key: str, columns: tuple[str, ...], size: int) -> Iterator[Any]:
    """The rows' columns, read `size` at a time by `key`, which is a unique number from 1."""
    values, last = rows.order_by(key).values_list(key, *columns), 0
    while batch := list(values.filter(**{f"{key}__gt": last})[:size]):
        last = batch[-1][0]
        yield from (row[1:] for row in batch)
