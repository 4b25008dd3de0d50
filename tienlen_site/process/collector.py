"""Garbage collection in a web process, where all play waits while it runs.

A full collection walks every object, and a thousand sockets are 70,000. So whatever survives a slow one is
frozen, and the next walks only what is newer. Frozen objects are still freed when nothing refers to them,
unless they form a cycle. For those, everything is walked again if memory has grown, at most once an hour.
"""

import gc
import sys
import time

THRESHOLDS = (2000, 3, 3)  # a full collection for about every 50,000 objects more
SLOW_SECONDS = 0.015
UNFREEZE_SECONDS = 3600
UNFREEZE_GROWTH = 1.25


class Collector:
    def __init__(self) -> None:
        self._started = 0.0
        self._unfrozen_at = time.monotonic()
        self._fewest_blocks = sys.getallocatedblocks()  # since everything was last walked

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] < 2:
            return
        if phase == "start":
            self._started = time.thread_time()
            now, blocks = time.monotonic(), sys.getallocatedblocks()
            self._fewest_blocks = min(self._fewest_blocks, blocks)
            if now > self._unfrozen_at + UNFREEZE_SECONDS and blocks > UNFREEZE_GROWTH * self._fewest_blocks:
                self._unfrozen_at, self._fewest_blocks = now, blocks
                gc.unfreeze()
        elif time.thread_time() - self._started > SLOW_SECONDS:
            gc.freeze()


def configure() -> None:
    """Call it when the process has loaded its code, which then need not be walked."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.callbacks.append(Collector())
