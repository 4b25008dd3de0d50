"""One decision: find the likeliest better move, then measure it on fresh deals.

The best of several noisy results looks better than it is, so the deals that chose a move never price it.
"""

from typing import NamedTuple

from games.bots.moves import Move
from games.bots.prices import PRICES
from games.review.choices import Choice
from games.review.trials import BATCH, Gap, Trials

CHOOSING_SHARE = 0.5
DROP_AT = 1.5
"""Standard errors behind the leader at which a move is dropped."""
BEYOND_NOISE = 2.0
"""Standard errors that a mistake must cost."""
LEAST_DEALS, MOST_DEALS = 3 * BATCH, 50 * BATCH
CLOSE_ENOUGH = 0.1
"""An error of this share of the loss needs no more deals."""


class Verdict(NamedTuple):
    best: Move | None
    loss: float
    error: float
    mistake: bool
    work: int


def judge(choice: Choice, budget: int) -> Verdict:
    played, card = choice.played, PRICES[choice.view.now.rules.scoring].card
    if not choice.rivals or (played and played[2] == choice.view.hand):
        return Verdict(played, 0.0, 0.0, False, 0)
    rival, spent = _likeliest_rival(choice, budget * CHOOSING_SHARE)
    trials = Trials(choice.view, "price")
    while True:
        trials.run((played, rival))
        gap, deals = trials.gap(rival, played), len(trials.nets[played])
        out_of_work = spent + trials.work > budget or deals >= MOST_DEALS
        if deals >= LEAST_DEALS and (out_of_work or _is_settled(gap, card)):
            break
    loss, error, work = round(gap.mean, 2), round(gap.error, 2), spent + trials.work
    if loss <= 0 and (played or choice.view.now.pile):
        return Verdict(played, 0.0, 0.0, False, work)
    return Verdict(rival, max(loss, 0.0), error, loss >= card and loss > BEYOND_NOISE * error, work)


def _is_settled(gap: Gap, card: float) -> bool:
    """Surely no mistake, or a loss that is known closely enough."""
    return gap.mean + DROP_AT * gap.error < card or gap.error < CLOSE_ENOUGH * gap.mean


def _likeliest_rival(choice: Choice, budget: float) -> tuple[Move | None, int]:
    moves = list(choice.rivals)
    if len(moves) == 1:
        return moves[0], 0
    trials = Trials(choice.view, "choose")
    while True:
        trials.run(moves)
        moves.sort(key=lambda move: -sum(trials.nets[move]))
        gaps = [trials.gap(moves[0], move) for move in moves]
        moves = [move for move, gap in zip(moves, gaps, strict=True) if gap.mean <= DROP_AT * gap.error]
        # Fewer and fewer stay as the work runs out, so that the last two get the most deals.
        del moves[max(2, round(len(choice.rivals) * (1 - trials.work / budget))) :]
        if len(moves) == 1 or trials.work > budget or len(trials.nets[moves[0]]) >= MOST_DEALS:
            return moves[0], trials.work
