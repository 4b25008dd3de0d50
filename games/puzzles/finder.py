"""Looks for puzzles in hands that bots play."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from games import bots, rules
from games.bots.whole_hand import play_out
from games.puzzles import grading, solving
from games.puzzles.endgame import YOU, Endgame
from games.puzzles.proof import Proof, TooDeep
from games.puzzles.puzzle import Puzzle
from games.rules import PASS, Cards

HAND_SIZES = range(3, 10)
MOST_UNSEEN = 22  # as many as a person can keep in mind, and a phone can show
LEAST_CHOICES = 3
PROOF_STEPS = 1200  # so that the tests can prove them all
PLAYING_STEPS = 12_000  # for all that a solver could try, so that no request costs more
LONGEST_REFUTATION = 10  # plays


def in_hand(seed: int) -> Iterator[Puzzle]:
    """The puzzles of one hand, earliest first, without numbers."""
    record = _play(seed)
    for step, position in enumerate(record.positions()):
        seat = position.turn
        if seat is None or not step or position.hands[seat].bit_count() not in HAND_SIZES:
            continue
        try:
            if puzzle := _puzzle_at(replace(record, actions=record.actions[:step]), position, seat):
                yield puzzle
        except TooDeep:
            continue


def _play(seed: int) -> rules.Record:
    chance = random.Random(seed)
    players = chance.choice((4, 4, 4, 3))
    levels = [chance.choice(("easy", "normal")) for _ in range(players)]
    deal = rules.fair_deal(hashlib.sha256(str(seed).encode()).digest(), [""] * players, range(players))
    record = rules.Record(deal.hands, deal.lead, opening=False)
    return play_out(record, partial(_in_turn, levels)).record


def _in_turn(levels: Sequence[str], record: rules.Record, position: rules.Position) -> tuple[int, str] | None:
    if (seat := position.turn) is None:
        return None
    can_play = position.legal_plays(seat)
    return seat, bots.choose(levels[seat], bots.position_of(record, seat)) if can_play else PASS


def _puzzle_at(record: rules.Record, position: rules.Position, seat: int) -> Puzzle | None:
    plays, players = position.legal_plays(seat), len(record.deal)
    hand = position.hands[seat]
    if len(plays) + position.can_pass(seat) < LEAST_CHOICES or any(play.cards == hand for play in plays):
        return None
    if any(play.kind is rules.Kind.FOUR_PAIRS for play in rules.plays_in(hand)):
        return None  # The solver moves only in turn.
    actions = tuple(((actor - seat + YOU) % players, action) for actor, action in record.actions)
    puzzle = Puzzle(0, 0, "", players, hand, "", "", actions)
    longest = max(cards.bit_count() for other, cards in enumerate(position.hands) if other != seat)
    if puzzle.unseen.bit_count() > MOST_UNSEEN or not _is_promising(hand, puzzle.unseen, longest):
        return None
    proof, view = Proof(PROOF_STEPS), bots.position_of(record, seat)
    if not proof.wins(puzzle.start):
        return None
    solution, *others = proof.winning_moves(puzzle.start)
    if others or (obvious := bots.choose("easy", view)) == solution.action:
        return None
    proof = Proof(PLAYING_STEPS)
    if not _plays_well(puzzle, [], puzzle.start, proof):
        return None
    idea, fails = grading.idea_of(puzzle.start, solution), bots.choose("normal", view) != solution.action
    grade = grading.grade_of(puzzle.start, idea, normal_bot_fails=fails, proof=proof)
    return replace(puzzle, grade=grade, idea=idea, solution=solution.action, obvious=obvious)


def _is_promising(hand: Cards, unseen: Cards, longest: int) -> bool:
    """Spares most searches: a sure win needs a play that nobody can beat."""
    return any(
        not any(answer.size <= longest for answer in rules.plays_in(unseen, play))
        for play in rules.plays_in(hand)
    )


def _plays_well(puzzle: Puzzle, actions: Sequence[str], endgame: Endgame, proof: Proof) -> bool:
    """Whether every wrong move, at every turn, has a refutation that is short enough to read."""
    for move in endgame.choices():
        verdict = solving.judge(puzzle, tried := [*actions, move.action], proof)
        if verdict.right:
            if not verdict.solved and not _plays_well(puzzle, tried, verdict.moves[-1].after, proof):
                return False
        elif (
            not verdict.refutation
            or sum(each.action != PASS for each in verdict.refutation.line) > LONGEST_REFUTATION
        ):
            return False
    return True
