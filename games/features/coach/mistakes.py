"""A player's own mistakes, read from their latest reviews."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.bots.prices import PRICES
from games.bots.view import cards_in
from games.features.coach.habits import BY_REASON, Habit
from games.features.reviews.models import Review, ReviewQuerySet
from games.models import Hand

LATEST_HANDS = 60
LEAST_HANDS = 2  # What happened in fewer is no habit.
COSTLIEST = 3


@dataclass(frozen=True)
class Mistake:
    review: Review
    decision: dict[str, Any]  # as in the review's line

    @property
    def hand(self) -> Hand:
        return self.review.player.hand

    @property
    def step(self) -> int:
        return int(self.decision["step"])

    @property
    def habit(self) -> Habit:
        return BY_REASON[self.decision["reason"]["code"]]

    @property
    def loss(self) -> float:
        return float(self.decision["loss"])

    @property
    def loss_in_cards(self) -> float:
        """For comparing mistakes under different scorings."""
        return self.loss / PRICES[self.review.player.scoring].card


class HabitCost(NamedTuple):
    habit: Habit
    cost: float  # a hand
    mistakes: list[Mistake]

    def example(self, avoiding: Mistake | None) -> Mistake:
        """The costliest that has a plain reason. It does not give away the answer to the drill `avoiding`."""
        return max(
            self.mistakes,
            key=lambda one: (one != avoiding, one.decision["reason"]["code"] != "other_cards", one.loss),
        )


def reviews_of(user_id: int | None) -> ReviewQuerySet:
    """A hand that was voided, or that they left, says nothing of how they play."""
    own = Review.objects.done().filter(user=user_id, player__hand__voided=False, player__left_hand=False)
    return own.select_related("player__hand")


def latest_reviews(user_id: int | None) -> list[Review]:
    return list(reviews_of(user_id).order_by("-player_id")[:LATEST_HANDS]) if user_id else []


def of(review: Review) -> list[Mistake]:
    """Those that the player made. A move that the clock made for them has no command in the log."""
    line, log = review.line or {}, review.player.hand.log
    return [
        Mistake(review, made)
        for made in line["decisions"]
        if made["mistake"] and made["reason"]["code"] in BY_REASON and log[made["step"]][2] is not None
    ]


def missed_chances(review: Review) -> list[Mistake]:
    """Mistakes in a row whose better moves share a card miss one chance, and the costliest stands for all."""
    own = {mistake.step: mistake for mistake in of(review)}
    chances: list[list[Mistake]] = []
    missed = 0
    for made in (review.line or {})["decisions"]:
        mistake = own.get(made["step"])
        cards = cards_in(made["best"]) if mistake else 0
        if mistake and cards & missed:
            chances[-1].append(mistake)
        elif mistake:
            chances.append([mistake])
        missed = cards
    return [max(chance, key=lambda one: one.loss) for chance in chances]


def by_unit(reviews: Iterable[Review]) -> dict[str, list[Review]]:
    """Cards and points apart. The unit with more hands comes first."""
    reviews = list(reviews)
    units = Counter(review.player.unit for review in reviews).most_common()
    return {unit: [review for review in reviews if review.player.unit == unit] for unit, _count in units}


def costliest_habits(reviews: list[Review]) -> list[HabitCost]:
    """The reviews must be of one unit. A mistake counts in full even if it went unpunished."""
    found: dict[Habit, list[Mistake]] = {}
    for review in reviews:
        for mistake in missed_chances(review):
            found.setdefault(mistake.habit, []).append(mistake)
    habits = [
        HabitCost(habit, sum(one.loss for one in made) / len(reviews), made)
        for habit, made in found.items()
        if len({one.review for one in made}) >= LEAST_HANDS
    ]
    return sorted(habits, key=lambda one: -one.cost)[:COSTLIEST]
