"""Picking one option in each row, by the policy's scores or as the easy bot would."""

import numpy as np

from games.bots.batch.actions import NAMES, PASS, RED_TWO, Options
from games.bots.batch.bits import Flags, Ints, ints
from games.bots.batch.hands import Hands
from games.bots.moves import FOUR_PAIRS, LENGTH, QUAD, SIZE, THREE_PAIRS

_LATER = {THREE_PAIRS: 1, QUAD: 2, FOUR_PAIRS: 3, 0: 4}
_GREEDY_ANSWER = ints(-32 * _LATER.get(shape, 0) - 2 * top for shape, top in NAMES)
_GREEDY_LEAD = ints(
    -1024 * (top - LENGTH[shape]) + 32 * SIZE[shape] - 2 * LENGTH[shape] for shape, top in NAMES
)
_GREEDY: Ints = np.stack([_GREEDY_ANSWER, _GREEDY_LEAD]) - (np.arange(len(NAMES)) == RED_TWO)


def greedy_scores(hands: Hands, options: Options) -> Ints:
    leading: Ints = (hands.pile == PASS).astype(np.int64)
    return _GREEDY[leading[options.row], options.action]


def best(options: Options, scores: Ints) -> Ints:
    """The index of each row's highest score."""
    indexed = scores << 24 | np.arange(len(scores))
    return np.maximum.reduceat(indexed, options.starts) & (1 << 24) - 1


def sizes(options: Options) -> Ints:
    return np.bincount(options.row, minlength=len(options.starts))


def among(options: Options, rows: Flags) -> tuple[Options, Ints]:
    """The options of some rows, numbered as if there were no others, and where they were."""
    kept, counts = np.flatnonzero(rows[options.row]), sizes(options)[rows]
    row = np.arange(len(counts)).repeat(counts)
    return Options(row, options.action[kept], options.cards[kept], counts.cumsum() - counts), kept
