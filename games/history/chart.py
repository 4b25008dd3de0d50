"""A player's wallet after each hand, as a line. A long history is sampled, so its cost does not grow."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from games.models import Participant

MOST_POINTS = 120
WIDTH, HEIGHT = 1000, 200


@dataclass(frozen=True, slots=True)
class Chart:
    balances: list[int]  # the first is from before the first hand
    first_at: datetime
    last_at: datetime

    @property
    def lowest(self) -> int:
        return min(self.balances)

    @property
    def highest(self) -> int:
        return max(self.balances)

    @property
    def points(self) -> str:
        """For an SVG polyline in a box of `WIDTH` by `HEIGHT`."""
        highest, spread, steps = self.highest, self.highest - self.lowest, len(self.balances) - 1
        heights = [(highest - balance) / spread if spread else 0.5 for balance in self.balances]
        return " ".join(f"{WIDTH * x / steps:.0f},{HEIGHT * y:.0f}" for x, y in enumerate(heights))


def of(played: QuerySet[Participant]) -> Chart | None:
    count = played.order_by("-number").values_list("number", flat=True).first()
    if count is None:
        return None
    numbers = {1 + (count - 1) * step // (MOST_POINTS - 1) for step in range(MOST_POINTS)}
    rows = list(
        played.filter(number__in=numbers).order_by("number").values_list("balance", "chips", "dealt_at")
    )
    balances = [balance or 0 for balance, _chips, _at in rows]
    chart = Chart([balances[0] - (rows[0][1] or 0), *balances], rows[0][2], rows[-1][2])
    return chart if chart.lowest < chart.highest else None  # as after hands for the score alone
