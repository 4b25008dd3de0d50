"""A web process's moves wait here for one thread, which stores all that are waiting in one batch."""

import heapq
import itertools
import logging
import threading
import time
from collections.abc import Callable

from games.plumbing import database
from games.store import batches

log = logging.getLogger(__name__)

# The more tables are playing, the longer a batch waits after the last, since its moves share its cost.
GAP_SECONDS_A_TABLE = 0.00005
MOST_GAP_SECONDS = 0.025

Outcome = bool | Exception  # whether it was stored, or why the database could not say


class MoveQueue:
    def __init__(self, count_tables: Callable[[], int]) -> None:
        self._count_tables = count_tables
        self._waiting: list[tuple[float, int, batches.Order, Callable[[Outcome], object]]] = []
        self._numbers = itertools.count()
        self._changed = threading.Condition(threading.Lock())
        threading.Thread(target=self._work, name="moves", daemon=True).start()

    def put(self, order: batches.Order, then: Callable[[Outcome], object], after: float = 0) -> None:
        """`then` is called on the queue's thread, and so must not wait for anything."""
        entry = (time.monotonic() + after, next(self._numbers), order, then)
        with self._changed:
            heapq.heappush(self._waiting, entry)
            if self._waiting[0] is entry:
                self._changed.notify()

    def _work(self) -> None:
        while True:
            due, started = self._take_due(), time.monotonic()
            self._store(due)
            gap = min(MOST_GAP_SECONDS, GAP_SECONDS_A_TABLE * self._count_tables())
            if len(due) < batches.MOST and (rest := started + gap - time.monotonic()) > 0:
                time.sleep(rest)

    def _take_due(self) -> list[tuple[batches.Order, Callable[[Outcome], object]]]:
        with self._changed:
            while (now := time.monotonic()) < (self._waiting[0][0] if self._waiting else float("inf")):
                self._changed.wait(self._waiting[0][0] - now if self._waiting else None)
            due: list[tuple[batches.Order, Callable[[Outcome], object]]] = []
            while self._waiting and self._waiting[0][0] <= now and len(due) < batches.MOST:
                due.append(heapq.heappop(self._waiting)[2:])
            return due

    def _store(self, due: list[tuple[batches.Order, Callable[[Outcome], object]]]) -> None:
        outcomes: list[Outcome]
        try:
            with database.recovering():
                outcomes = [*batches.store([order for order, _ in due])]
        except Exception as error:
            outcomes = [error] * len(due)
        for (_, then), outcome in zip(due, outcomes, strict=True):
            try:
                then(outcome)
            except Exception:
                log.exception("A move's maker could not be told of it")


current: MoveQueue | None = None  # Only a web process has one.


def start(count_tables: Callable[[], int]) -> MoveQueue:
    global current
    current = MoveQueue(count_tables)
    return current
