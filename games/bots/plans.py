"""Splitting a hand into the combinations that are worth most together."""

from math import sqrt

from games.bots.moves import (
    FOUR_PAIRS,
    GUARDS,
    LENGTH,
    PAIR,
    QUAD,
    SINGLE,
    STARTING_AT,
    THREE_PAIRS,
    TRIPLE,
    TWO,
)
from games.bots.weights import Weights
from games.rules.cards import ALL_RANKS

Plan = tuple[float, tuple[tuple[int, int], ...]]
"""A hand's worth, and its pieces as (shape, top rank)."""

KEPT_PLANS = 20_000


def worth(w: Weights, shape: int, rank: int) -> float:
    """Below zero for a piece that needs a lead to get rid of, above for one that wins a lead."""
    height = rank / 11
    if shape <= TRIPLE and rank == TWO:
        return (w.single_two, w.pair_two, w.triple_two)[shape - 1]
    if shape == SINGLE:
        return w.single + w.single_slope * height + w.single_curve * height**4
    if shape == PAIR:
        return w.pair + w.pair_slope * height + w.pair_curve * height**4
    if shape == TRIPLE:
        return w.triple + w.triple_slope * height
    if shape <= FOUR_PAIRS:
        return {THREE_PAIRS: w.three_pairs, QUAD: w.quad, FOUR_PAIRS: w.four_pairs}[shape]
    extra = LENGTH[shape] - 3
    return w.straight + w.straight_slope * height / (1 + extra) + w.straight_length * sqrt(extra)


class Plans(dict[int, Plan]):
    """The best plan for each tally, worked out on first use."""

    def __init__(self, weights: Weights) -> None:
        self._runs: dict[int, Plan] = {0: (0.0, ())}
        self._starting_at = [
            [(piece, worth(weights, shape, top), ((shape, top),)) for piece, shape, top in pieces]
            for pieces in STARTING_AT
        ]

    def __missing__(self, counts: int) -> Plan:
        if len(self) > KEPT_PLANS:
            self.clear()
        # No combination crosses a missing rank, and unbroken runs of ranks are few enough to keep them all.
        held = ((counts + 7 * ALL_RANKS) >> 3 & ALL_RANKS) * 15
        run = counts & held & ~(held + (held & -held))
        plan = self._runs.get(run) or self._plan_run(run)
        if run != counts:
            rest = self[counts - run]
            plan = plan[0] + rest[0], plan[1] + rest[1]
        self[counts] = plan
        return plan

    def _plan_run(self, counts: int) -> Plan:
        best: Plan = (float("-inf"), ())
        guarded = counts | GUARDS
        for piece, value, name in self._starting_at[(counts & -counts).bit_length() - 1 >> 2]:
            if (guarded - piece) & GUARDS == GUARDS:
                rest = self[counts - piece]
                if value + rest[0] > best[0]:
                    best = value + rest[0], name + rest[1]
        self._runs[counts] = best
        return best
