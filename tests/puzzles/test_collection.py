"""Every puzzle that ships is proved again."""

import hashlib
import random
from collections import Counter
from dataclasses import replace

import pytest

from games import rules
from games.features.practice.puzzle_words import GRADES, IDEAS
from games.puzzles import collection, grading, selection, solving
from games.puzzles.endgame import YOU, Endgame
from games.puzzles.proof import Proof

PUZZLES = list(collection.puzzles().values())


def faults(puzzle):
    """What is untrue of it. Each other move must lose to a real deal, replayed here by the rules alone."""
    proof, found = Proof(), []
    choices = [move.action for move in puzzle.start.choices()]
    if [move.action for move in proof.winning_moves(puzzle.start)] != [puzzle.solution]:
        return ["not the one solution"]
    if puzzle.obvious == puzzle.solution or puzzle.obvious not in choices:
        found.append("no obvious move that fails")
    if grading.idea_of(puzzle.start, solving.judge(puzzle, [puzzle.solution], proof).moves[0]) != puzzle.idea:
        found.append("another idea")
    for action in set(choices) - {puzzle.solution}:
        start, line = solving.judge(puzzle, [action], proof).refutation
        deal = [played | held for played, held in zip(puzzle.played, start.position.hands, strict=True)]
        deal[YOU] |= puzzle.hand
        actions = [*puzzle.actions, (YOU, action), *((move.seat, move.action) for move in line)]
        record = rules.Record(deal, puzzle.actions[0][0], False, actions=actions)
        if rules.referee(record.to_json()).get("winner") in (None, YOU):
            found.append(f"{action} is not refuted")
    return found


def test_every_puzzle_has_one_sure_first_move_and_a_real_deal_beats_each_other_move():
    assert {puzzle.number: found for puzzle in PUZZLES if (found := faults(puzzle))} == {}


def test_a_planted_wrong_puzzle_fails():
    puzzle = PUZZLES[0]
    assert faults(replace(puzzle, solution=puzzle.obvious, obvious=puzzle.solution))
    assert faults(replace(puzzle, obvious=puzzle.solution))
    # The solution's top card changes places with the lowest unseen card, which is as true to the play so far.
    puzzle = next(each for each in PUZZLES if each.idea == "top" and " " not in each.solution)
    low = rules.each_card(puzzle.unseen)[0]
    weaker = puzzle.hand ^ rules.parse_cards(puzzle.solution) | low
    assert faults(replace(puzzle, hand=weaker, solution=rules.format_cards(low))) == ["not the one solution"]


def test_the_proved_moves_win_against_real_deals_and_any_replies():
    """The others play real hands at random, and the solver chooses without seeing them."""
    chance = random.Random(1)
    for puzzle in PUZZLES:
        proof, spare = Proof(), rules.each_card(puzzle.unseen)
        deal = puzzle.deal({}, chance.sample(spare, len(spare)))
        house_rules = rules.HouseRules(instant_wins="off")
        position = rules.Record(deal, puzzle.actions[0][0], False, house_rules, puzzle.actions).replay()
        while not (position := position.close_last_call()).over:
            seat = position.turn
            if seat == YOU:
                gone = sum(deal) ^ sum(position.hands)
                action = proof.winning_moves(Endgame(position, puzzle.unseen & ~gone))[0].action
            else:
                plays = [play.text for play in position.legal_plays(seat)]
                action = chance.choice(plays * 3 + ["pass"] * position.can_pass(seat))
            position = position.apply(seat, action)
        assert position.winner == YOU, puzzle.number


def test_there_are_200_graded_and_varied():
    assert len(PUZZLES) == len(collection.read(collection.FILE)) >= 200
    assert len(set(map(selection.shape_of, PUZZLES))) == len(PUZZLES)
    grades, ideas = Counter(each.grade for each in PUZZLES), Counter(each.idea for each in PUZZLES)
    assert set(grades) == set(GRADES) and min(grades.values()) >= 40
    assert len(ideas) >= 5 and max(ideas.values()) <= len(PUZZLES) / 3
    assert set(ideas) <= set(IDEAS) == set(grading.IDEAS)


@pytest.mark.parametrize(("last", "digest"), [(247, "218403b31c5c9473")])
def test_a_number_keeps_its_position_because_progress_names_it(last, digest):
    positions = [(each.hand, each.actions) for each in map(collection.puzzles().get, range(1, last + 1))]
    assert hashlib.sha256(repr(positions).encode()).hexdigest()[:16] == digest
