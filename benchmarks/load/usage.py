"""What a server's processes use, and the percentiles of what the clients saw."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import psutil

QUERIES, COLLECTION_STARTED, LONGEST_COLLECTION = range(3)  # places in a process's file of figures


def _family(pids: Iterable[int]) -> list[psutil.Process]:
    parents = [psutil.Process(pid) for pid in pids]
    return [process for parent in parents for process in (parent, *parent.children(recursive=True))]


def cpu_seconds(pids: Iterable[int]) -> float:
    """User and system time of these processes and all their descendants, living or ended."""
    total = 0.0
    for process in _family(pids):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def resident_bytes(pids: Iterable[int]) -> int:
    return sum(psutil.Process(pid).memory_info().rss for pid in pids)


def proportional_bytes(pids: Iterable[int]) -> int:
    """The PSS of these processes and their descendants, in which a page that they share counts once."""
    total = 0
    for process in _family(pids):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))] if values else float("nan")
