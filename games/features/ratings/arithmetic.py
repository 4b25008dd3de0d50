"""What one hand does to its players' ratings. Pure, and in whole numbers.

Each pair of players is rated on the cards that passed between them, against what their ratings predict.
docs/features.md has the formula. No library fits: openskill works from a finishing order in floating point,
and the audit must reproduce every figure exactly.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from games import rules
from games.play.rating import POINT, START

HANDS_NEEDED, OPPONENTS_NEEDED = 30, 6
# The lead that predicts one card a hand from one opponent, by the number of players.
LEAD_FOR_A_CARD = {2: 200 * POINT, 3: 250 * POINT, 4: 300 * POINT}
# For each card more than predicted. It shrinks evenly from the first to the last.
FIRST_STEP, LAST_STEP, SHRINKING_HANDS = 1500, 300, 400
HALVING_MEETINGS = 20
PROVISIONAL_DIVISOR = 2
MOST_FROM_ONE = 12 * POINT
LEAVING_CARDS = 13


class Player(NamedTuple):
    """The columns of `Rating`."""

    rating: int = START
    hands: int = 0  # that nobody left
    opponents: int = 0  # in those hands
    changes: int = 0  # every rated hand

    @property
    def provisional(self) -> bool:
        return self.hands < HANDS_NEEDED or self.opponents < OPPONENTS_NEEDED

    @property
    def step(self) -> int:
        return FIRST_STEP - (FIRST_STEP - LAST_STEP) * min(self.hands, SHRINKING_HANDS) // SHRINKING_HANDS


class Pair(NamedTuple):
    """The columns of `Meeting`. The first player is the one with the lower id."""

    hands: int = 0
    first_took: int = 0  # all that their rating has gained from the other, less what it lost
    second_took: int = 0


class Change(NamedTuple):
    """The columns of `RatingChange`."""

    seat: int
    user_id: int
    number: int  # 1 for the player's first
    before: int
    after: int


NEWCOMER, STRANGERS = Player(), Pair()


@dataclass
class Book:
    """Ratings by user id. It need hold only those who play the hand."""

    players: dict[int, Player] = field(default_factory=dict)
    pairs: dict[tuple[int, int], Pair] = field(default_factory=dict)

    def rate(
        self, users: Mapping[int, int], payments: Iterable[rules.Payment], leavers: Collection[int] = ()
    ) -> list[Change]:
        """Enters one hand. `users` is by seat, and `leavers` are seats."""
        before = {seat: self.players.get(user, NEWCOMER) for seat, user in users.items()}
        won: Counter[tuple[int, int]] = Counter()
        for paid in payments:
            won[paid.payee, paid.payer] += paid.cards
            won[paid.payer, paid.payee] -= paid.cards

        gains, met = dict.fromkeys(users, 0), dict.fromkeys(users, 0)
        for a, b in combinations(sorted(users, key=users.__getitem__), 2):
            pair = self.pairs.get((users[a], users[b]), STRANGERS)
            first = _gain(before[a], before[b], won[a, b], len(users), pair.hands, pair.first_took)
            second = _gain(before[b], before[a], won[b, a], len(users), pair.hands, pair.second_took)
            if leavers:
                # Losses among those who stayed stand, or a friend could leave to cancel a bad hand.
                gains[a] += first if b not in leavers or a in leavers else 0
                gains[b] += second if a not in leavers or b in leavers else 0
                continue
            for seat, gain in ((a, first), (b, second)):
                gains[seat] += gain
                met[seat] += not pair.hands
            self.pairs[users[a], users[b]] = Pair(
                pair.hands + 1, pair.first_took + first, pair.second_took + second
            )

        changes = []
        for seat, old in sorted(before.items()):
            gain = min(gains[seat], 0) if leavers else gains[seat]
            rating = old.rating + gain - (LEAVING_CARDS * old.step if seat in leavers else 0)
            new = Player(rating, old.hands + (not leavers), old.opponents + met[seat], old.changes + 1)
            self.players[users[seat]] = new
            changes.append(Change(seat, users[seat], new.changes, old.rating, rating))
        return changes


def _gain(own: Player, other: Player, cards: int, players: int, meetings: int, taken: int) -> int:
    """What `own` gains by winning `cards` from `other`, from whom they have `taken` this much so far."""
    lead = LEAD_FOR_A_CARD[players]
    surprise = cards * lead - (own.rating - other.rating)
    divisor = lead * (HALVING_MEETINGS + meetings) * (PROVISIONAL_DIVISOR if other.provisional else 1)
    size = abs(surprise) * own.step * HALVING_MEETINGS // divisor
    gain = size if surprise > 0 else -size
    return max(-MOST_FROM_ONE, min(taken + gain, MOST_FROM_ONE)) - taken
