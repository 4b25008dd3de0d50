"""The hard bot's choice: the policy names a few moves, and they race each other over guessed deals."""

import time
from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np

from games.bots.batch import manners
from games.bots.batch.actions import PASS, SHAPE, action_of
from games.bots.batch.beliefs import Worlds, guess
from games.bots.batch.bits import Ints
from games.bots.batch.hands import Hands
from games.bots.batch.lookahead import PARTS, look_ahead
from games.bots.batch.network import GRID
from games.bots.moments import moment_of, scene_of
from games.bots.moves import FOUR_PAIRS, Move, move_of
from games.bots.playout import Scene
from games.bots.view import View

CANDIDATES = 5
MOST_DOUBT = 12 * GRID
OTHER_SUIT = GRID
"""The doubt added for a dearer suit than the one that the policy scored."""
WORLDS = 320
ROUNDS = 3
TURNS = 18
"""Turns played out before the value network judges."""
GUESSING = 7
"""How many past choices may be weighed, for each play-out of the budget."""
TRUST = 5
"""Cards, summed over all deals, that the play-outs must gain to overrule a point of the policy's doubt."""
RARE_SWING = 10
"""Cards by which one more deal might yet favour either of two moves."""
DROP_AT = 1.8
"""Standard errors behind the leader at which a move is dropped."""


def doubts(view: View, more: Iterable[Move | None]) -> dict[Move | None, int]:
    """Every action, and `more` moves in other suits, with how far the policy puts each below its choice."""
    now = view.now
    hands = Hands.of([scene_of(view)], [[now.hands[seat] for seat in now.playing]])
    hands.turn[0] = now.playing.index(view.seat)
    options = hands.options()
    liking = manners.liking(hands, options, np.ones(1, dtype=np.bool_)).tolist()
    scores: dict[Move | None, int] = {}
    for action, cards, score in zip(options.action.tolist(), options.cards.tolist(), liking, strict=True):
        allowed = view.seat == now.turn or action == PASS or SHAPE[action] == FOUR_PAIRS
        if allowed and cards & now.must_play == now.must_play:
            move = move_of(cards) if cards else None
            scores[move] = max(score, scores.get(move, score))
    for move in more:
        alike = [score for other, score in scores.items() if action_of(other) == action_of(move)]
        scores.setdefault(move, alike[0] - OTHER_SUIT)
    best = max(scores.values())
    return {move: best - scores[move] for move in sorted(scores, key=lambda move: -scores[move])}


def weigh(view: View, more: Sequence[Move | None], work: int, deadline: float) -> Move | None:
    """`more` are the planner's moves. Its first always runs, in case the policy has a blind spot."""
    moves = {
        move: min(doubt, MOST_DOUBT)
        for rank, (move, doubt) in enumerate(doubts(view, more).items())
        if (rank < CANDIDATES and doubt <= MOST_DOUBT) or move == more[0]
    }
    if len(moves) == 1 or not work or time.thread_time() > deadline:
        return next(iter(moves))
    random = np.random.default_rng([view.hand, moment_of(view, view.now, view.seat).live, view.now.step])
    worlds = guess(view, random, GUESSING * work, WORLDS)
    return race(scene_of(view), view.now.playing.index(view.seat), moves, worlds, random, work, deadline)


def race(
    scene: Scene,
    me: int,
    moves: dict[Move | None, int],
    worlds: Worlds,
    random: np.random.Generator,
    work: int,
    deadline: float,
) -> Move | None:
    """The best of these moves, after at most `work` play-outs. Those that fall behind drop out."""
    running, used = list(moves), 0
    totals = np.array([-TRUST * PARTS * doubt // GRID for doubt in moves.values()])
    results = np.zeros((len(moves), 0), dtype=np.int64)
    for _ in range(ROUNDS):
        count = min(work // ROUNDS // len(running), len(worlds.cards) - used)
        if len(running) == 1 or not count or time.thread_time() > deadline:
            break
        some = Worlds(*(column[used : used + count] for column in worlds))
        more = look_ahead(scene, me, running, some, random.integers(4096, size=count), TURNS)
        used, results, totals = used + count, np.hstack([results, more]), totals + more.sum(axis=1)
        leader = totals.argmax()
        kept = [
            n
            for n, row in enumerate(results)
            if totals[leader] - totals[n] <= DROP_AT * _noise(row - results[leader])
        ]
        running, results, totals = [running[n] for n in kept], results[kept], totals[kept]
    return running[totals.argmax()]


def _noise(gaps: Ints) -> float:
    """The standard error of the sum of these gaps, allowing for a rare swing not yet seen."""
    return sqrt(int(gaps @ gaps) - int(gaps.sum()) ** 2 / len(gaps) + (RARE_SWING * PARTS) ** 2)
