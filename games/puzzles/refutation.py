"""Why a move is wrong: cards that the others could hold, against which nothing saves it, and their play."""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from games import rules
from games.puzzles.endgame import YOU, Endgame, Move
from games.puzzles.proof import Proof
from games.puzzles.puzzle import Action, Puzzle, played_in

DEALS_TRIED = 30


class Refutation(NamedTuple):
    start: Endgame  # after the wrong move, with the others' cards face up
    line: list[Move]  # up to one of the others going out


def refute(puzzle: Puzzle, actions: Sequence[Action], lost: Endgame, proof: Proof) -> Refutation | None:
    """`actions` lead from the puzzle's start to `lost`. None if no deal was found that beats every rescue."""
    chance = random.Random(puzzle.hand)  # The same mistake always gets the same answer.
    spare = rules.each_card(puzzle.unseen)
    for _ in range(DEALS_TRIED):
        shown = played_in([*actions, *_one_way_to_lose(lost, proof, chance)], puzzle.players)
        deal = puzzle.deal(dict(enumerate(shown)), chance.sample(spare, len(spare)))
        record = rules.Record(deal, puzzle.actions[0][0], False, actions=(*puzzle.actions, *actions))
        if next(record.positions()).over:  # It would have won at the deal.
            continue
        start = Endgame(record.replay(), None)
        if not proof.wins(start):
            return Refutation(start, _best_defence(start, proof, {}))
    return None


def _one_way_to_lose(endgame: Endgame, proof: Proof, chance: random.Random) -> list[Action]:
    actions = []
    while not endgame.position.out:
        move = proof.beating_reply(endgame) or chance.choice(list(endgame.choices()))
        actions.append((move.seat, move.action))
        endgame = move.after
    return actions


def _best_defence(endgame: Endgame, proof: Proof, known: dict[Hashable, list[Move]]) -> list[Move]:
    """The line in which the solver comes nearest to going out."""
    if endgame.position.out:
        return []
    if endgame.key not in known:
        reply = proof.beating_reply(endgame)
        moves = [reply] if reply else endgame.choices()
        lines = [[move, *_best_defence(move.after, proof, known)] for move in moves]
        known[endgame.key] = min(
            lines, key=lambda line: (line[-1].after.position.hands[YOU].bit_count(), len(line))
        )
    return known[endgame.key]
