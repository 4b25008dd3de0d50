"""What the coach can say of a player's reviewed hands, in cards or in points."""

from typing import NamedTuple

from games.features.coach import likeness, mistakes
from games.features.reviews.models import Review

LEAST_HANDS = 10


class Report(NamedTuple):
    unit: str
    hands: int
    habits: list[mistakes.HabitCost]
    likeness: likeness.Likeness | None
    hands_to_likeness: int


def of(reviews: list[Review]) -> list[Report]:
    """One for each unit that has enough hands."""
    return [_report(unit, own) for unit, own in mistakes.by_unit(reviews).items() if len(own) >= LEAST_HANDS]


def hands_towards_one(reviews: list[Review]) -> int:
    return max(map(len, mistakes.by_unit(reviews).values()), default=0)


def _report(unit: str, reviews: list[Review]) -> Report:
    report = Report(unit, len(reviews), mistakes.costliest_habits(reviews), None, 0)
    comparable = likeness.comparable(reviews)
    if len(comparable) < likeness.LEAST_HANDS:
        return report._replace(hands_to_likeness=likeness.LEAST_HANDS - len(comparable))
    return report._replace(likeness=likeness.of(comparable))
