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
MOST_GAP_SECONDS = 0.03

Then = Callable[[bool], object]  # It hears False unless the move is known to be stored.


class MoveQueue:
    def __init__(self, count_tables: Callable[[], int]) -> None:
        self._count_tables = count_tables
        self._waiting: list[tuple[float, int, batches.Order, Then]] = []
        self._numbers = itertools.count()
        self._due_since: float | None = None  # of the oldest move in the batch that is being stored
        self._changed = threading.Condition(threading.Lock())
        threading.Thread(target=self._work, name="moves", daemon=True).start()

    def put(self, order: batches.Order, then: Then, after: float = 0) -> None:
        """`then` is called on the queue's thread, and so must not wait for anything."""
        entry = (time.monotonic() + max(0, after), next(self._numbers), order, then)
        with self._changed:
            heapq.heappush(self._waiting, entry)
            if self._waiting[0] is entry:
                self._changed.notify()

    def seconds_behind(self) -> float:
        return 0 if (since := self._due_since) is None else time.monotonic() - since

    def _work(self) -> None:
        while True:
            due, started = self._take_due(), time.monotonic()
            self._store(due)
            gap = min(MOST_GAP_SECONDS, GAP_SECONDS_A_TABLE * self._count_tables())
            if len(due) < batches.MOST and (rest := started + gap - time.monotonic()) > 0:
                time.sleep(rest)

    def _take_due(self) -> list[tuple[batches.Order, Then]]:
        with self._changed:
            while (now := time.monotonic()) < (self._waiting[0][0] if self._waiting else float("inf")):
                self._due_since = None
                self._changed.wait(self._waiting[0][0] - now if self._waiting else None)
            self._due_since = self._waiting[0][0]
            due: list[tuple[batches.Order, Then]] = []
            while self._waiting and self._waiting[0][0] <= now and len(due) < batches.MOST:
                due.append(heapq.heappop(self._waiting)[2:])
            return due

    def _store(self, due: list[tuple[batches.Order, Then]]) -> None:
        try:
            with database.recovering():
                outcomes = batches.store([order for order, _ in due])
        except Exception as error:  # The lock finds a move that was stored after all, and makes it once.
            log.warning("A batch failed, and its moves are left to the lock: %s", type(error).__name__)
            outcomes = [False] * len(due)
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
