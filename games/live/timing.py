"""How long this web process's commands take. Its pulse carries the figures to the clock and the metrics."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

BOUNDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)


class Histogram:
    def __init__(self) -> None:
        self._counts = [0] * (len(BOUNDS) + 1)
        self._seconds = 0.0

    def add(self, seconds: float) -> None:
        self._counts[bisect_left(BOUNDS, seconds)] += 1
        self._seconds += seconds

    def to_json(self) -> dict[str, Any]:
        return {"counts": list(self._counts), "seconds": self._seconds}


class Backlog:
    def __init__(self) -> None:
        self._since: dict[object, float] = {}

    def add(self, ticket: object) -> None:
        self._since[ticket] = time.monotonic()

    def drop(self, ticket: object) -> None:
        self._since.pop(ticket, None)

    @contextmanager
    def counting_this_task(self) -> Iterator[None]:
        self.add(task := asyncio.current_task())
        try:
            yield
        finally:
            self.drop(task)

    def seconds_behind(self) -> float:
        """How long the oldest has waited."""
        now = time.monotonic()
        return now - min([now, *self._since.values()])


moves = Histogram()
unanswered = Backlog()  # the commands that change a table
