"""Which bot a player plays like: the one whose mistakes risk about as much."""

from statistics import fmean
from typing import NamedTuple

from games.bots import LEVELS
from games.features.coach import mistakes
from games.features.reviews.models import Review

LEAST_HANDS = 20

# What each bot's mistakes risk in a hand, by scoring. A test keeps these equal to docs/review.md.
RISKED = {
    "cards": {"easy": 5.76, "normal": 3.14, "hard": 0.03},
    "places": {"easy": 1.2, "normal": 0.73, "hard": 0.02},
    "winner_takes_all": {"easy": 1.76, "normal": 1.02, "hard": 0.0},
}


class Likeness(NamedTuple):
    own: float
    bots: dict[str, float]

    @property
    def level(self) -> str:
        return min(self.bots, key=lambda level: abs(self.bots[level] - self.own))

    @property
    def ranking(self) -> list[tuple[str, float]]:
        """The bots, and the player with no level, from the most risked to the least."""
        return sorted([*self.bots.items(), ("", self.own)], key=lambda one: -one[1])


def comparable(reviews: list[Review]) -> list[Review]:
    """The bots were measured at tables of four, and not by release 2.0's judge, which gave no `prospect`."""
    return [one for one in reviews if all(one.player.hand.deal) and "prospect" in (one.line or {})]


def of(reviews: list[Review]) -> Likeness:
    """A mistake counts in full even if it went unpunished, so weak opponents do not flatter the player."""
    own = fmean(sum(one.loss for one in mistakes.missed_chances(review)) for review in reviews)
    return Likeness(
        own, {level: fmean(RISKED[one.player.scoring][level] for one in reviews) for level in LEVELS}
    )
