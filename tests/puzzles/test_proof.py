import pytest

from games import rules
from games.puzzles.endgame import Endgame
from games.puzzles.proof import Proof, TooDeep

FOUR_PAIRS = "5S 5C 6S 6C 7S 7C 8S 8C"


def endgame(hand, unseen, counts, house_rules=rules.DEFAULT):
    """The solver leads."""
    spare = rules.each_card(rules.parse_cards(unseen))
    hands = (rules.parse_cards(hand), *(sum(spare.pop() for _ in range(count)) for count in counts))
    position = rules.Position(house_rules, tuple(range(len(hands))), hands, 0, 0)
    return Endgame(position, rules.parse_cards(unseen))


def winning(start):
    return [move.action for move in Proof().winning_moves(start)]


def test_anyone_may_hold_any_unseen_card_even_one_that_no_stand_in_has():
    assert winning(endgame("4S KH", "3S 5S", [1])) == ["KH"]
    assert winning(endgame("4S KH", "3S 5S AS", [1])) == []
    start = endgame("4S KH", "3S 5S", [1])
    assert winning(start._replace(unseen=start.unseen | rules.parse_cards("AS"))) == []


def test_nobody_plays_more_cards_than_they_hold():
    assert winning(endgame("3S 4S 4C", "9S 9C 10S", [1, 1, 1])) == ["4S 4C"]
    assert winning(endgame("3S 4S 4C", "9S 9C 10S", [1, 2])) == []


@pytest.mark.parametrize(("out_of_turn", "safe"), [(True, False), (False, True)])
def test_four_pairs_may_chop_after_their_holder_has_passed(out_of_turn, safe):
    start = endgame("3S KH 2H", f"{FOUR_PAIRS} AS 4S", [8, 2], rules.HouseRules(chop_out_of_turn=out_of_turn))
    for seat, action in ((None, "KH"), (1, "pass"), (2, "AS")):
        replies = {(move.seat, move.action): move.after for move in start.replies()}
        start = replies[seat, action] if seat else start.play(action)
    assert winning(start) == (["2H"] if safe else [])


def test_a_search_can_be_given_a_limit():
    with pytest.raises(TooDeep):
        Proof(most_steps=2).wins(endgame("4S KH", "3S 5S", [1]))
