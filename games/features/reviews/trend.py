"""What a player's mistakes cost them a hand, over their latest reviewed hands."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from django.template.defaultfilters import floatformat

from games import rules
from games.features.reviews.models import Review
from games.pages.charts import HEIGHT, WIDTH

MOST_HANDS = 240
MOST_BARS = 12


@dataclass(frozen=True, slots=True)
class Trend:
    unit: str
    hands: int
    mean: float
    means: list[float]  # of equal runs of hands, oldest first
    first_at: datetime
    last_at: datetime

    @property
    def highest(self) -> float:
        return max(self.means)

    @property
    def in_words(self) -> str:
        """The bars, for a screen reader."""
        return "; ".join(floatformat(mean, 1) for mean in self.means)

    @property
    def bars(self) -> str:
        """For an SVG path in a box of `WIDTH` by `HEIGHT`. A run without a mistake still shows."""
        slot = WIDTH // max(len(self.means), 2)
        heights = [max(3, round(HEIGHT * mean / (self.highest or 1))) for mean in self.means]
        return "".join(
            f"M{slot * place + 8} {HEIGHT}v-{height}h{slot - 16}v{height}z"
            for place, height in enumerate(heights)
        )


def of(user_id: int) -> list[Trend]:
    """One for cards and one for points, where there is a review."""
    reviews = Review.objects.done().filter(user=user_id, player__hand__voided=False).order_by("-player")
    by_unit: dict[str, list[tuple[datetime, float]]] = defaultdict(list)
    for scoring, at, lost in reviews.values_list("player__scoring", "player__dealt_at", "lost")[:MOST_HANDS]:
        by_unit[rules.SCORINGS[scoring].unit].insert(0, (at, lost or 0))
    return [_trend(unit, hands) for unit, hands in sorted(by_unit.items())]


def _trend(unit: str, hands: list[tuple[datetime, float]]) -> Trend:
    losses, count = [lost for _, lost in hands], len(hands)
    bars = min(count, MOST_BARS)
    means = [fmean(losses[count * bar // bars : count * (bar + 1) // bars]) for bar in range(bars)]
    return Trend(unit, count, fmean(losses), means, hands[0][0], hands[-1][0])
