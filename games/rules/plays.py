"""Every play that a hand holds. Each move and each bot's thought asks for this, so it is built for speed."""

from itertools import combinations

from .cards import ALL_RANKS, BELOW_TWOS, TWOS, Cards, Ranks, each_card, ranks_with, run_tops
from .combinations import BOMBS, KIND_BY_SIZE, OF_ONE_RANK, Kind, Play

_SINGLE, _STRAIGHT = Kind.SINGLE, Kind.STRAIGHT  # Looking up a member of an enum is slow.
_PAIRS_IN_RUN = {Kind.THREE_PAIRS: 3, Kind.FOUR_PAIRS: 4}


def _subsets(cards: Cards, size: int) -> list[Cards]:
    return sorted(map(sum, combinations(each_card(cards), size)))


# For each size, and each way to hold cards of one rank: their subsets of that size, and those as plays.
_HOLDINGS = [rank * suits for rank in each_card(ALL_RANKS) for suits in range(16)]
_SUBSETS = {size: {held: _subsets(held, size) for held in _HOLDINGS} for size in KIND_BY_SIZE}
_PLAYS = {
    size: {held: [OF_ONE_RANK[cards] for cards in subsets] for held, subsets in table.items()}
    for size, table in _SUBSETS.items()
}


def plays_in(cards: Cards, beating: Play | None = None) -> list[Play]:
    """The plays in these cards, or those that beat a pile: by kind (bombs last), length and top card."""
    if beating is None:
        return _leads(cards)
    pile, kind = beating.cards, beating.kind
    least = 1 << pile.bit_length()  # The lowest card that is higher than the pile's top.
    if cards < least:
        plays = []
    elif kind is _SINGLE:
        plays = _singles(cards & -least)
    else:
        plays = _higher(cards, kind, pile.bit_count(), least)
    if pile & TWOS or kind in BOMBS:
        for bomb in bombs_in(cards):
            if bomb.kind in beating.chopped_by():
                plays.append(bomb)
    return plays


def bombs_in(cards: Cards) -> list[Play]:
    pairs = ranks_with(cards, 2)
    # A quick look spares most hands the search: three pairs in a row, or all four suits of a rank.
    if pairs & pairs << 4 & pairs << 8 or pairs & cards & cards >> 1 & cards >> 2 & cards >> 3:
        return [play for kind in BOMBS for play in _bombs(cards, kind)]
    return []


def _leads(cards: Cards) -> list[Play]:
    plays = _singles(cards)
    if pairs := ranks_with(cards, 2):
        plays += _sets(cards, pairs, 2)
        plays += _sets(cards, ranks_with(cards, 3), 3)
    return plays + _straights(cards) + bombs_in(cards)


def _higher(cards: Cards, kind: Kind, size: int, least: Cards) -> list[Play]:
    """The plays of one kind and size whose top card is `least` or higher."""
    high_ranks = -(least >> 3 or 1)  # Every bit from that card's rank up.
    if kind is _STRAIGHT:
        tops = run_tops(ranks_with(cards, 1), size) & high_ranks
        plays = _runs(cards, tops, size, 1, kind) if tops else []
    elif kind in BOMBS:
        plays = _bombs(cards, kind)
    else:
        plays = _sets(cards, ranks_with(cards, size) & high_ranks, size)
    return [play for play in plays if play.cards >= least] if plays else plays


def _singles(cards: Cards) -> list[Play]:
    plays = []
    while cards:
        plays.append(OF_ONE_RANK[card := cards & -cards])
        cards ^= card
    return plays


def _bombs(cards: Cards, kind: Kind) -> list[Play]:
    length = _PAIRS_IN_RUN.get(kind)
    if length is None:
        return _sets(cards, ranks_with(cards, 4), 4)
    tops = run_tops(ranks_with(cards, 2), length)
    return _runs(cards, tops, length, 2, kind) if tops else []


def _sets(cards: Cards, ranks: Ranks, size: int) -> list[Play]:
    """The pairs, triples or quads of these ranks."""
    plays = []
    table = _PLAYS[size]
    while ranks:
        rank = ranks & -ranks
        plays += table[cards & rank * 0xF]
        ranks ^= rank
    return plays


def _runs(cards: Cards, tops: Ranks, length: int, width: int, kind: Kind) -> list[Play]:
    """The runs of `length` ranks, `width` cards of each, that end at these ranks."""
    plays = []
    subsets = _SUBSETS[width]
    for top in each_card(tops):
        runs = [0]
        for below in range(length):
            choices = subsets[cards & (top >> 4 * below) * 0xF]
            runs = [run | choice for run in runs for choice in choices]
        plays += [Play(run, kind) for run in runs]
    return plays


def _straights(cards: Cards) -> list[Play]:
    """Straights of every length: each is a shorter one with a card of the next rank on top."""
    ranks = ranks_with(cards & BELOW_TWOS, 1)
    tops = ranks & ranks << 4 & ranks << 8
    if not tops:
        return []
    singles = _SUBSETS[1]
    runs = {
        top: [
            high | middle | low
            for high in singles[cards & top * 0xF]
            for middle in singles[cards & (top >> 4) * 0xF]
            for low in singles[cards & (top >> 8) * 0xF]
        ]
        for top in each_card(tops)
    }
    found = []
    while runs:
        longer = {}
        for top, shorter in runs.items():
            found += shorter
            if above := top << 4 & ranks:
                longer[above] = [card | run for card in singles[cards & above * 0xF] for run in shorter]
        runs = longer
    new = tuple.__new__  # Twice as fast as calling Play, and a hand may hold hundreds of straights.
    return [new(Play, (run, _STRAIGHT)) for run in found]
