"""The ways in which an opponent is taken to play: greedily, or by the policy with more or less care."""

from math import exp, log
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.batch import choices, features, network
from games.bots.batch.actions import Options
from games.bots.batch.bits import Flags, Ints, ints
from games.bots.batch.hands import Hands
from games.bots.batch.network import GRID

GREEDY, SOUND, LOOSE, OWN = range(4)
PRIOR = (0.25, 0.55, 0.2)
"""How common each manner is. The bot's own is no opponent's."""
SURPRISE = {SOUND: 2, LOOSE: 5}
"""By what the policy's scores are divided to give the odds of a player's choices."""
STRAY = {SOUND: 0.02, LOOSE: 0.15}
"""The share of choices that are put down to no reason at all."""
WHIM = ints((0, 1, 3, 0))
"""How much noise each manner adds to the scores in a play-out."""

# Whole numbers, because the last digit of `exp` and `log` differs between machines.
_ODDS = ints(round(65536 * exp(-gap / 16)) for gap in range(200))
_noise = [round(-GRID * log(-log((n + 0.5) / 4096))) for n in range(4096)]
Random(0).shuffle(_noise)
GUMBEL = ints(_noise)


def liking(hands: Hands, options: Options, rows: Flags) -> Ints:
    """The policy's score for each option in these rows, and 0 in the others."""
    scores = np.zeros_like(options.row)
    if rows.any():
        theirs, kept = choices.among(options, rows)
        words = features.for_policy(hands.rows(np.flatnonzero(rows)), theirs)
        scores[kept] = network.scores(network.trained(), *words, theirs.row)
    return scores


def chances(hands: Hands, options: Options, taken: Flags) -> NDArray[np.float64]:
    """For each of the opponents' manners and each row, the chance of choosing an option that is `taken`."""
    counts = choices.sizes(options)
    scores = liking(hands, options, counts > 1)
    gaps = np.maximum.reduceat(scores, options.starts)[options.row] - scores
    found = [taken[choices.best(options, choices.greedy_scores(hands, options))].astype(np.float64)]
    for manner in (SOUND, LOOSE):
        odds = _ODDS.take(16 * gaps // (GRID * SURPRISE[manner]), mode="clip")
        chance = np.add.reduceat(odds * taken, options.starts) / np.add.reduceat(odds, options.starts)
        found.append((1 - STRAY[manner]) * chance + STRAY[manner] / counts)
    return np.array(found)
