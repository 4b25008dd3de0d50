"""Combinations as plain integers, for the thousands of play-outs behind one move.

A *tally* holds how many cards there are of each rank, four bits a rank, so that one subtraction removes
a combination and a few shifts find every straight. A *rank set* has the lowest of those four bits set.
"""

from games.rules import Cards
from games.rules.cards import ALL_RANKS

# Shapes. A straight's shape is STRAIGHT plus its length.
SINGLE, PAIR, TRIPLE, QUAD, THREE_PAIRS, FOUR_PAIRS = 1, 2, 3, 4, 5, 6
STRAIGHT = 4
SHAPES = (SINGLE, PAIR, TRIPLE, QUAD, THREE_PAIRS, FOUR_PAIRS, *range(STRAIGHT + 3, STRAIGHT + 13))
WIDTH = (0, 1, 2, 3, 4, 2, 2, *[1] * 10)
LENGTH = (0, 1, 1, 1, 1, 3, 4, *range(3, 13))
SIZE = tuple(width * length for width, length in zip(WIDTH, LENGTH, strict=True))
BOMBS = frozenset({THREE_PAIRS, QUAD, FOUR_PAIRS})

TWO = 12
LOWEST_TWO = 4 * TWO
BELOW_TWO = ALL_RANKS >> 4
GUARDS = 8 * ALL_RANKS
"""Spare bits that a subtraction of tallies borrows from when a card is missing."""

Move = tuple[int, int, Cards]
"""Shape, highest card (0 to 51) and cards."""

CHOPPERS = {
    SINGLE: (THREE_PAIRS, QUAD, FOUR_PAIRS),
    PAIR: (QUAD, FOUR_PAIRS),
    THREE_PAIRS: (QUAD, FOUR_PAIRS),
    QUAD: (FOUR_PAIRS,),
}


def _lowest_suits(suits: int, count: int) -> int:
    return sum([1 << suit for suit in range(4) if suits >> suit & 1][:count])


LOWEST_SUITS = [[_lowest_suits(suits, count) for suits in range(16)] for count in range(5)]


def tally(cards: Cards) -> int:
    halves = cards - (cards >> 1 & 0x5555555555555)
    return (halves & 0x3333333333333) + (halves >> 2 & 0x3333333333333)


def top_ranks(counts: int, shape: int) -> int:
    """The rank set on which a combination of this shape can end."""
    ranks = (counts + (8 - WIDTH[shape]) * ALL_RANKS) >> 3 & ALL_RANKS
    if shape > QUAD:
        ranks &= BELOW_TWO
        for _ in range(LENGTH[shape] - 1):
            ranks &= ranks << 4
            if not ranks:
                break
    return ranks


def move_of(cards: Cards) -> Move:
    """The move that these cards make, given that they make one."""
    size, ranks = cards.bit_count(), top_ranks(tally(cards), SINGLE).bit_count()
    if ranks == 1:
        shape = size
    elif ranks == size:
        shape = STRAIGHT + size
    else:
        shape = THREE_PAIRS if ranks == 3 else FOUR_PAIRS
    return shape, cards.bit_length() - 1, cards


def take(hand: Cards, shape: int, rank: int) -> Move:
    """A combination that the hand holds, in its lowest suits."""
    lowest, shift = LOWEST_SUITS[WIDTH[shape]], 4 * rank
    cards = lowest[hand >> shift & 15] << shift
    if shape > QUAD:
        for lower in range(shift - 4 * LENGTH[shape] + 4, shift, 4):
            cards |= lowest[hand >> lower & 15] << lower
    return shape, cards.bit_length() - 1, cards


def with_top(move: Move, top: int) -> Move:
    """The same combination ending on a higher suit."""
    return move[0], top, move[2] ^ 1 << move[1] | 1 << top


def answers(hand: Cards, pile: Move) -> list[Move]:
    """What beats the pile, lowest first, in the cheapest suits."""
    shape, top, _ = pile
    found: list[Move] = []
    if shape == SINGLE:
        higher = hand >> top + 1 << top + 1
        while higher:
            card = higher & -higher
            index = card.bit_length() - 1
            found.append((SINGLE, index, card))
            # 2s differ in price, so each is worth a look.
            higher &= -2 << (index if index >= LOWEST_TWO else index | 3)
    elif hand >> top and hand.bit_count() >= SIZE[shape]:
        _collect(found, hand, shape, top)
    if (top >= LOWEST_TWO or shape in BOMBS) and may_hold_bomb(tally(hand)):
        for bomb in CHOPPERS.get(shape, ()):
            _collect(found, hand, bomb, -1)
    return found


def may_hold_bomb(counts: int) -> int:
    """Not zero if there are three pairs in a row, or four of a rank."""
    pairs = (counts + 6 * ALL_RANKS) >> 3 & ALL_RANKS
    return pairs & pairs >> 4 & pairs >> 8 or counts & 4 * ALL_RANKS


def _collect(found: list[Move], hand: Cards, shape: int, above: int) -> None:
    ranks = top_ranks(tally(hand), shape)
    if above > 0:
        ranks &= -1 << (above & ~3)
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        move = take(hand, shape, rank.bit_length() >> 2)
        if move[1] > above:
            found.append(move)
        elif higher := hand & 15 * rank & -2 << above:
            found.append(with_top(move, (higher & -higher).bit_length() - 1))


def leads(hand: Cards) -> list[Move]:
    """Every combination in the hand, in the cheapest suits."""
    found: list[Move] = []
    for shape in SHAPES:
        _collect(found, hand, shape, -1)
    return found


TALLIES = [
    [sum(width << 4 * lower for lower in range(max(rank - length + 1, 0), rank + 1)) for rank in range(13)]
    for width, length in zip(WIDTH, LENGTH, strict=True)
]
"""The tally of each combination, by shape and top rank."""

STARTING_AT = [
    [
        (TALLIES[shape][top], shape, top)
        for shape in sorted(SHAPES, key=lambda shape: (-SIZE[shape], LENGTH[shape]))
        if (top := rank + LENGTH[shape] - 1) < TWO or shape <= QUAD
    ]
    for rank in range(13)
]
"""Tally, shape and top rank of each combination, by its lowest rank, longest first."""
