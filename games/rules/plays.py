"""Every play that a hand holds."""

from itertools import combinations

from .cards import Cards, each_card, ranks_with, run_tops
from .combinations import OF_ONE_RANK, RUNS_OF_PAIRS, Kind, Play


def plays_in(cards: Cards, beating: Play | None = None) -> list[Play]:
    """The plays in these cards, or those that beat a pile: by kind (bombs last), then length, lowest first."""
    if beating is None:
        return [play for kind in Kind for play in plays_of_kind(cards, kind)]
    return [
        play
        for kind in (beating.kind, *beating.chopped_by())
        for play in plays_of_kind(cards, kind)
        if play.beats(beating)
    ]


def plays_of_kind(cards: Cards, kind: Kind) -> list[Play]:
    if kind is Kind.STRAIGHT:
        return [Play(run, kind) for n in range(3, 13) for run in _runs(cards, n, 1)]
    for length, run_kind in RUNS_OF_PAIRS.items():
        if kind is run_kind:
            return [Play(run, kind) for run in _runs(cards, length, 2)]
    size = next(size for size, of in OF_ONE_RANK.items() if of is kind)
    return [
        Play(g, kind) for rank in each_card(ranks_with(cards, size)) for g in _groups(cards & rank * 15, size)
    ]


def _groups(cards: Cards, size: int) -> list[Cards]:
    return sorted(map(sum, combinations(each_card(cards), size)))


def _runs(cards: Cards, length: int, width: int) -> list[Cards]:
    found = []
    for top in each_card(run_tops(ranks_with(cards, width), length)):
        runs = [0]
        for below in range(length):
            runs = [run | g for run in runs for g in _groups(cards & (top >> 4 * below) * 15, width)]
        found += runs
    return found
