"""What may be played together, and what beats what."""

from enum import StrEnum
from typing import NamedTuple

from .cards import ALL_RANKS, TWOS, Cards, each_card, format_cards, ranks_with, run_tops


class Kind(StrEnum):
    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    STRAIGHT = "straight"
    THREE_PAIRS = "three_pairs"
    QUAD = "quad"
    FOUR_PAIRS = "four_pairs"


BOMBS = (Kind.THREE_PAIRS, Kind.QUAD, Kind.FOUR_PAIRS)
KIND_BY_SIZE = {1: Kind.SINGLE, 2: Kind.PAIR, 3: Kind.TRIPLE, 4: Kind.QUAD}
RUNS_OF_PAIRS = {3: Kind.THREE_PAIRS, 4: Kind.FOUR_PAIRS}

# The stronger bombs that chop a pile of each kind. A single or a pair must be of 2s.
_CHOPPED_BY = {
    Kind.SINGLE: (Kind.THREE_PAIRS, Kind.QUAD, Kind.FOUR_PAIRS),
    Kind.PAIR: (Kind.QUAD, Kind.FOUR_PAIRS),
    Kind.THREE_PAIRS: (Kind.QUAD, Kind.FOUR_PAIRS),
    Kind.QUAD: (Kind.FOUR_PAIRS,),
}


class Play(NamedTuple):
    cards: Cards
    kind: Kind

    @property
    def size(self) -> int:
        return self.cards.bit_count()

    @property
    def top(self) -> int:
        """The highest card's place in the deck, from 0 (3S) to 51 (2H)."""
        return self.cards.bit_length() - 1

    @property
    def text(self) -> str:
        return format_cards(self.cards)

    @property
    def is_bomb(self) -> bool:
        return self.kind in BOMBS

    def chopped_by(self) -> tuple[Kind, ...]:
        """The other kinds that beat this play, whatever their cards."""
        if self.cards & TWOS or self.kind in BOMBS:
            return _CHOPPED_BY.get(self.kind, ())
        return ()

    def beats(self, other: "Play") -> bool:
        if self.kind is not other.kind:
            return self.kind in other.chopped_by()
        mine, theirs = self.cards, other.cards
        return mine.bit_length() > theirs.bit_length() and mine.bit_count() == theirs.bit_count()


# Every single, pair, triple and quad, lowest first.
OF_ONE_RANK = {
    rank * suits: Play(rank * suits, KIND_BY_SIZE[suits.bit_count()])
    for rank in each_card(ALL_RANKS)
    for suits in range(1, 16)
}


def combination(cards: Cards) -> Play | None:
    """The play that exactly these cards make, if any."""
    if cards in OF_ONE_RANK:
        return OF_ONE_RANK[cards]
    size = cards.bit_count()
    ranks = ranks_with(cards, 1)
    length = ranks.bit_count()
    if length < 3 or not run_tops(ranks, length):
        return None
    if size == length:
        return Play(cards, Kind.STRAIGHT)
    if length in RUNS_OF_PAIRS and size == 2 * length and ranks_with(cards, 2) == ranks:
        return Play(cards, RUNS_OF_PAIRS[length])
    return None
