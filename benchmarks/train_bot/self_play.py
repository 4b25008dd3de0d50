"""The policy plays itself and a few greedy players, and finds what each of its choices was worth."""

from typing import NamedTuple

import numpy as np

from games.bots.batch import choices, features, network, payments
from games.bots.batch.bits import Floats, Ints
from games.bots.batch.hands import SEATS, Hands
from games.bots.batch.network import GRID, VALUE_CARDS, Weights
from games.bots.playout import Scene
from games.bots.prices import Prices

PLAYERS = (2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4)
GREEDY_SHARES = (0, 0, 0, 0, 0, 0.3, 0.3, 0.7)
"""The chance of each seat at a table to be greedy."""
HINDSIGHT = 0.85
"""How far a choice is judged by what followed it, and not by the value of the next position (λ)."""


class Experience(NamedTuple):
    """An entry for each choice, except that `options` has `counts` of them."""

    situations: Ints
    options: Ints
    counts: Ints
    chosen: Ints
    chances: Floats
    tables: Ints
    foreseen: Floats
    outcomes: Floats


def deal(random: np.random.Generator, count: int, prices: Prices) -> Hands:
    cards = (1 << random.random((count, 52)).argsort(axis=1)).reshape(count, 4, 13).sum(axis=2)
    players = random.choice(PLAYERS, count)
    hands = Hands.of([Scene(prices, 0)], [cards[0].tolist()]).rows(np.zeros(count, dtype=np.int64))
    hands.number, hands.cards = np.arange(count), cards * (players[:, None] > SEATS)
    hands.turn, hands.gone = random.integers(players), 15 & -1 << players
    hands.passed = hands.gone.copy()
    return hands


def chances(scores: Floats, row: Ints, starts: Ints) -> Floats:
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[row])
    return odds / np.add.reduceat(odds, starts)[row]


def play(weights: Weights, random: np.random.Generator, count: int, prices: Prices) -> Experience:
    hands, unit = deal(random, count, prices), VALUE_CARDS * prices.card
    greedy = random.random((count, 4)) < random.choice(GREEDY_SHARES, (count, 1))
    steps, ended = [], []
    while len(hands):
        options = hands.options()
        scores = choices.greedy_scores(hands, options)
        thinking = (choices.sizes(options) > 1) & ~greedy[hands.number, hands.turn]
        if thinking.any():
            some, (theirs, kept) = hands.rows(np.flatnonzero(thinking)), choices.among(options, thinking)
            situations, words = features.for_policy(some, theirs)
            liking = network.scores(weights, situations, words, theirs.row)
            scores[kept] = liking + (GRID * random.gumbel(size=len(kept))).astype(np.int64)
            chosen = choices.best(theirs, scores[kept])
            chance = chances(liking.astype(np.float32) / GRID, theirs.row, theirs.starts)[chosen]
            tables = features.for_value(some, greedy[some.number])
            foreseen = network.values(weights, tables) / VALUE_CARDS
            entry = situations, words, choices.sizes(theirs), chosen - theirs.starts, chance, tables, foreseen
            steps.append((some, entry))
        picked = choices.best(options, scores)
        over = hands.play(hands.turn, options.action[picked], options.cards[picked])
        if over.any():
            ended.append(hands.rows(np.flatnonzero(over)))
            hands = hands.rows(np.flatnonzero(~over))
    done, later = Hands.joined(ended), np.zeros((count, 4))
    later[done.number] = payments.nets(done) / unit
    entries = []
    for some, entry in reversed(steps):
        order = some.turn[:, None] + SEATS & 3
        so_far = np.take_along_axis(some.net, order, axis=1) / unit
        outcomes = later[some.number[:, None], order] - so_far
        later[some.number[:, None], order] = so_far + HINDSIGHT * outcomes + (1 - HINDSIGHT) * entry[-1]
        entries.append((*entry[:-1], entry[-1].astype(np.float32), outcomes.astype(np.float32)))
    return Experience(*(np.concatenate(column) for column in zip(*entries, strict=True)))
