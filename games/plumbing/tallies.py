"""Counts for the metrics, from any process. They are stored now and then, so a crash loses the latest."""

import threading
from collections import Counter

from games.models import Tally
from games.plumbing import database

_ADD = """
    INSERT INTO games_tally (name, count) VALUES {rows}
    ON CONFLICT (name) DO UPDATE SET count = games_tally.count + excluded.count
"""

_unstored: Counter[str] = Counter()
_lock = threading.Lock()


def add(name: str) -> None:
    with _lock:
        _unstored[name] += 1


def store() -> None:
    with _lock:
        counts = _unstored.copy()
        _unstored.clear()
    if counts:
        try:
            with database.in_turn():
                database.run_for_rows(_ADD, sorted(counts.items()))
        except Exception:
            with _lock:
                _unstored.update(counts)
            raise


def read() -> dict[str, int]:
    return dict(Tally.objects.values_list("name", "count"))
