"""Pages, and the parts of downloads, run one after another.

Python threads that run at once finish no sooner, and each makes every move wait for the interpreter. Work
that turns out to be slow, as when it waits for a lock, is overtaken.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

HEAD_START_SECONDS = 0.2
GIVE_WAY_SECONDS = 1
CROWD = 6  # urgent turns in a row that had to wait
CROWDED_SECONDS = 1


class Lane:
    def __init__(self) -> None:
        self._next_in_line = threading.Lock()
        self._last_ended = threading.Event()
        self._overtaken_at = 0.0
        self._waited_in_a_row = 0
        self._crowded_until = 0.0

    @contextmanager
    def turn(self, head_start: float = HEAD_START_SECONDS, *, urgent: bool = True) -> Iterator[None]:
        """One that is not urgent makes no crowd."""
        ended, waits = threading.Event(), self._next_in_line.locked() or self._is_taken()
        with self._next_in_line:
            if urgent:
                self._count(waits)
            self._last_ended.wait(max(0.0, self._overtaken_at - time.monotonic()))
            self._last_ended, self._overtaken_at = ended, time.monotonic() + head_start
        try:
            yield
        finally:
            ended.set()

    @contextmanager
    def later_turn(
        self, head_start: float = HEAD_START_SECONDS, places: AbstractContextManager[object] | None = None
    ) -> Iterator[None]:
        """Lets those in line go first for a while, and holds none of the `places` meanwhile."""
        until = time.monotonic() + GIVE_WAY_SECONDS
        while self._next_in_line.locked() and time.monotonic() < until:
            time.sleep(0.02)
        with places or nullcontext(), self.turn(head_start, urgent=False):
            yield

    def _count(self, waited: bool) -> None:
        self._waited_in_a_row = self._waited_in_a_row + 1 if waited else 0
        if self._waited_in_a_row >= CROWD:
            self._crowded_until = time.monotonic() + CROWDED_SECONDS

    def _is_taken(self) -> bool:
        return not self._last_ended.is_set() and time.monotonic() < self._overtaken_at

    def is_crowded(self) -> bool:
        return time.monotonic() < self._crowded_until


_lane = Lane()
turn, later_turn, is_crowded = _lane.turn, _lane.later_turn, _lane.is_crowded
