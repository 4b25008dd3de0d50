"""A figure after each hand, as a line. A long history is sampled, so its cost does not grow."""

from dataclasses import dataclass
from datetime import datetime

WIDTH, HEIGHT = 1000, 200


@dataclass(frozen=True, slots=True)
class Chart:
    values: list[int]  # the first is from before the first hand
    first_at: datetime
    last_at: datetime

    @property
    def lowest(self) -> int:
        return min(self.values)

    @property
    def highest(self) -> int:
        return max(self.values)

    @property
    def points(self) -> str:
        """For an SVG polyline in a box of `WIDTH` by `HEIGHT`."""
        highest, spread, steps = self.highest, self.highest - self.lowest, len(self.values) - 1
        heights = [(highest - value) / spread if spread else 0.5 for value in self.values]
        return " ".join(f"{WIDTH * x / steps:.0f},{HEIGHT * y:.0f}" for x, y in enumerate(heights))


def evenly(count: int, most: int) -> set[int]:
    """At most `most` of the numbers from 1 to `count`, with both ends."""
    return {1 + (count - 1) * step // (most - 1) for step in range(most)}
