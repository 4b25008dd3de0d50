"""Transactions and connections for threads that outlive a request."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import django.db
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

_sqlite_turn = threading.RLock()


def in_turn() -> AbstractContextManager[object]:
    """On SQLite this process's threads queue to write, which beats SQLite's sleep and retry."""
    database = connections[DEFAULT_DB_ALIAS]
    return _sqlite_turn if database.vendor == "sqlite" and not database.in_atomic_block else nullcontext()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction."""
    with in_turn(), transaction.atomic():
        yield


def run(sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """For statements so frequent that the ORM's building them would show. Returns their rows."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def recovering() -> Iterator[None]:
    """Drops this thread's connection when it fails, so that the next call gets a new one."""
    try:
        yield
    except django.db.Error:
        if not connection.in_atomic_block:
            was_lost = getattr(connection.connection, "closed", False)
            connection.close()
            # The idle ones died with it, and the pool would wait ever longer after finding each.
            if was_lost and (pool := getattr(connection, "pool", None)):
                pool.drain()
        raise
