"""What a puzzle teaches, and how hard it is."""

from functools import lru_cache

from games import rules
from games.puzzles.endgame import Endgame, Move
from games.puzzles.proof import Proof
from games.puzzles.solving import hardest_replies
from games.rules import PASS, Cards

# Each idea, and what it adds to a puzzle's difficulty.
IDEAS = {"top": 0, "seize": 0, "count": 1, "bomb": 1, "bait": 2, "split": 2, "pass": 2}


def idea_of(start: Endgame, solution: Move) -> str:
    play = None if solution.action == PASS else rules.combination(rules.parse_cards(solution.action))
    if play is None:
        return "pass"
    if play.is_bomb:
        return "bomb"
    if _fewest_plays(solution.after.hand) >= _fewest_plays(start.hand):
        return "split"
    if any(reply.action != PASS for reply in hardest_replies(solution.after)):
        return "bait"
    if rules.plays_in(start.unseen or 0, play):
        return "count"
    return "seize" if start.position.pile else "top"


def grade_of(start: Endgame, idea: str, *, normal_bot_fails: bool, proof: Proof) -> int:
    points = 2 * normal_bot_fails + IDEAS[idea]
    points += (len(list(start.choices())) >= 7) + (_turns(start, proof) >= 4)
    return 1 if points <= 1 else 2 if points <= 3 else 3


def _turns(endgame: Endgame, proof: Proof) -> int:
    if endgame.position.over:
        return 0
    move = proof.winning_moves(endgame)[0]
    return 1 + _turns([move, *hardest_replies(move.after)][-1].after, proof)


@lru_cache(maxsize=4096)
def _fewest_plays(hand: Cards) -> int:
    plays = [play for play in rules.plays_in(hand) if play.cards & hand & -hand]
    return 1 + min(_fewest_plays(hand ^ play.cards) for play in plays) if hand else 0
