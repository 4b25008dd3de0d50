"""A quick split of many hands into straights, triples, pairs and singles, for the networks to look at."""

from typing import NamedTuple

import numpy as np

from games.bots.batch.bits import BELOW_TWO, RANKS, Ints, count
from games.bots.moves import TWO

STRAIGHT_COST = 100


def _best_straights() -> np.ndarray:
    """The ranks to take straights from, by a number whose digits in base 3 say: no card, one, or more."""
    # What a rank saves by giving a card to a straight: a whole single, or it turns a pair into one.
    savings = [np.array([125 - 4 * rank, -20 - rank], dtype=np.int16) for rank in range(TWO)]
    saved, taken = [np.zeros(1, dtype=np.int16)], [np.zeros(1, dtype=np.int16)]
    for ranks in range(1, TWO + 1):
        best, mask = np.tile(saved[-1], 3), np.tile(taken[-1], 3)
        saving = np.array(-STRAIGHT_COST, dtype=np.int16)
        for length in range(1, ranks + 1):
            below = ranks - length
            saving = np.add.outer(saving, savings[below])
            if length >= 3:
                shape, all_held = (3,) * length + (-1,), (slice(1, None),) * length
                old, new = best.reshape(shape)[all_held], np.add.outer(saving, saved[below])
                run = (1 << ranks) - (1 << below)
                np.copyto(mask.reshape(shape)[all_held], taken[below] | run, where=new > old)
                np.maximum(old, new, out=old)
        saved.append(best)
        taken.append(mask)
    return taken[-1]


_STRAIGHTS = _best_straights()
_DIGITS = sum((np.arange(RANKS + 1) >> rank & 1) * 3**rank for rank in range(TWO)) + np.zeros(
    1, dtype=np.int64
)
_EVERY_LAYER = 1 | 1 << 13 | 1 << 26 | 1 << 39


class Pieces(NamedTuple):
    """Rank masks, and then counts. A quad is among the triples."""

    singles: Ints
    pairs: Ints
    triples: Ints
    in_straights: Ints
    straights: Ints
    total: Ints


def split(layered: Ints) -> Pieces:
    in_straights = straights = np.zeros_like(layered)
    for _ in range(2):
        taken = _STRAIGHTS[_DIGITS[layered & BELOW_TWO] + _DIGITS[layered >> 13 & BELOW_TWO]].astype(np.int64)
        lowered = taken * _EVERY_LAYER
        layered = layered & ~lowered | layered >> 13 & lowered
        in_straights, straights = in_straights | taken, straights + count(taken & ~(taken >> 1))
    one, two, three = layered & RANKS, layered >> 13 & RANKS, layered >> 26 & RANKS
    return Pieces(one ^ two, two ^ three, three, in_straights, straights, straights + count(one))
