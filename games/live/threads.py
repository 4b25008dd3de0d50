"""The threads on which a web process's sockets reach the database. Each keeps its connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings

from games.plumbing import database

P = ParamSpec("P")
T = TypeVar("T")
LOCK_SECONDS = 0.05  # All tables share these threads.


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> "asyncio.Future[T]":
        def call() -> T:
            with database.recovering(), database.patience(LOCK_SECONDS):
                return function(*args, **kwargs)

        return asyncio.get_running_loop().run_in_executor(self._pool, call)


# SQLite has one writer, so more threads would only queue.
writers = Threads(3 if settings.DATABASE_URL else 1, "writer")
readers = Threads(1, "reader")
