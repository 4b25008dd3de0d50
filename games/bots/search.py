"""The hard bot: play its likeliest moves out on guessed deals, and keep the one that wins most."""

import time
from math import sqrt
from random import Random

from games.bots.guesses import Guesses
from games.bots.moments import Moment, answers_now, moment_of, scene_of
from games.bots.moves import LOWEST_TWO, TALLIES, Move, leads, tally, with_top
from games.bots.planner import Planner
from games.bots.plans import worth
from games.bots.playout import play_out
from games.bots.view import View

WORK = 30_000
"""The budget for a move. It counts work, not time, so that a view gets the same answer on any machine."""
CPU_SECONDS = 0.26
"""A backstop for a machine too slow for that budget."""

CANDIDATES = 9
FIRST_SWAPS, SWAPS = 150, 8
BATCH, MOST_DEALS = 12, 360
WORK_PER_CARD = 3
WORK_PER_CARD_PLAYING_ON = 4
"""More of the cards get played where the hand goes on after the first player is out."""
TRUST = 15.0
"""Cards, summed over all deals, that the play-outs must gain to overrule a point of the planner's doubt."""
RARE_SWING = 15
"""Cards by which one more deal might yet favour either of two moves."""
DROP_AT = 1.8
"""Standard errors behind the leader at which a move is dropped."""


def candidates(
    view: View, moment: Moment, planner: Planner, instinct: Move | None
) -> dict[Move | None, float]:
    """The moves worth a look, each with how much the planner doubts it; its own choice is first."""
    hand, (pile, live, fewest, rivals, owner) = view.hand, moment
    scores: dict[Move | None, float] = {}
    if pile:
        options = answers_now(view, pile)
        gains = planner.gains(hand, pile, options, live ^ hand, fewest, rivals, owner)
        scores = {None: 0.0} | dict(zip(options, gains, strict=True))
    else:
        for move in leads(hand):
            shape, rank = move[0], move[1] >> 2
            rest = planner.plans[tally(hand) - TALLIES[shape][rank]]
            scores[move] = rest[0] + worth(planner.w, shape, rank)
    best = max(scores.values())
    doubts = {move: 0.5 + min(best - score, 2.0) for move, score in scores.items()} | {instinct: 0.0}
    for option, doubt in list(doubts.items()):
        # A higher suit on top matters among the 2s and aces, and when someone is nearly out.
        if option and (option[1] >= LOWEST_TWO - 4 or fewest <= 2):
            top = (hand & (2 << (option[1] | 3)) - 1).bit_length() - 1
            if top > option[1]:
                doubts.setdefault(with_top(option, top), doubt + 0.6)
    duty = view.now.must_play
    allowed = [move for move in doubts if not duty or (move and move[2] & duty)]
    return {move: doubts[move] for move in sorted(allowed, key=doubts.__getitem__)[:CANDIDATES]}


def search(view: View, planner: Planner, instinct: Move | None) -> Move | None:
    deadline = time.thread_time() + CPU_SECONDS
    if instinct and instinct[2] == view.hand:
        return instinct
    moment, scene = moment_of(view, view.now, view.seat), scene_of(view)
    doubts = candidates(view, moment, planner, instinct)
    guesses = Guesses(view, planner, Random(f"{view.hand} {moment.live} {view.now.step}"))
    guesses.walk(FIRST_SWAPS)
    ends = scene.prices.scoring.ends(len(view.now.playing) - 1)
    cards = sum(view.now.hands[seat].bit_count() for seat in view.now.playing if view.now.in_hand(seat))
    play_out_work = (WORK_PER_CARD if ends else WORK_PER_CARD_PLAYING_ON) * cards + 10
    trust, swing = TRUST * scene.prices.card, RARE_SWING * scene.prices.card
    nets: dict[Move | None, list[int]] = {move: [] for move in doubts}

    def total(move: Move | None) -> float:
        return sum(nets[move]) - trust * doubts[move]

    work = 0
    for deals in range(1, MOST_DEALS + 1):
        guesses.walk(SWAPS)
        deal, styles = guesses.current()
        for move, results in nets.items():
            results.append(play_out(scene, deal, styles, guesses.me, move)[guesses.me])
        work += play_out_work * len(nets)
        if deals % BATCH == 0:
            leader = max(nets, key=total)
            nets = {
                move: results
                for move, results in nets.items()
                if total(leader) - total(move) <= DROP_AT * _noise(results, nets[leader], swing)
            }
        if len(nets) == 1 or work + guesses.work > WORK or time.thread_time() > deadline:
            break
    return max(nets, key=total)


def _noise(these: list[int], those: list[int], swing: float) -> float:
    """The standard error of the gap between two totals, allowing for a rare swing not yet seen."""
    gaps = [this - that for this, that in zip(these, those, strict=True)]
    return sqrt(sum(gap * gap for gap in gaps) - sum(gaps) ** 2 / len(gaps) + swing**2)
