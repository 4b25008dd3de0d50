"""Transactions and connections for threads that outlive a request."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import django.db
from django.db import connection, transaction

_sqlite_turn = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. On SQLite this process's threads queue for it, which beats SQLite's sleep and retry."""
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_turn if queue else nullcontext(), transaction.atomic():
        yield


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
