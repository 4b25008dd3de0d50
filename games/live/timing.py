"""How long this web process's moves take. Its pulse carries the figures to the metrics."""

from bisect import bisect_left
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


moves = Histogram()
