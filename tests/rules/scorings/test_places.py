import pytest

from games.rules import PASS, TIMEOUT
from tests.rules.support import FOUR_PAIRS, QUAD, THIRTEEN, THREE_PAIRS, after, bill, refusal, start, texts

ANOTHER_THIRTEEN = "3D 4H 5D 6H 7D 8H 9D 10H JD JC KD KH AS"
EIGHT = "3D 4D 5D 6D 8D 9D JD KD"


def table(*hands, **rules):
    return start(*hands, scoring="places", **rules)


def test_play_goes_on_until_one_is_left_and_each_place_is_known_on_going_out():
    position = after(table("5S", "6S", "7S", "4S", lead=3), "4S")
    assert (position.over, position.winner, position.result(), position.turn) == (False, None, None, 0)
    assert (position.places, position.line()) == ((None, None, None, 1), {"winner": None})
    position = after(position, PASS, "6S")
    assert position.places == (None, 2, None, 1)
    assert [position.in_hand(seat) for seat in range(4)] == [True, False, True, False]
    position = after(position, "7S")
    assert (position.winner, position.line()["places"]) == (3, [4, 2, 3, 1])


def test_positions_differ_if_only_the_order_of_going_out_does():
    ends = [
        after(table(*hands, "5S 6S", "7S 8S", lead=lead), *actions, "5S", PASS)
        for hands, lead, actions in [
            (("3S", "4S"), 0, ("3S", "4S")),
            (("4S", "3S"), 1, ("3S", PASS, PASS, "4S")),
        ]
    ]
    assert [end.out for end in ends] == [(0, 1), (1, 0)]
    assert ends[0] != ends[1]._replace(step=ends[0].step)
    assert ends[0] == ends[1]._replace(step=ends[0].step, out=ends[0].out)


@pytest.mark.parametrize(
    ("hands", "plays", "net", "places"),
    [
        (("3S", "4S", "5S", "6S"), 3, (2, 1, -1, -2), (1, 2, 3, 4)),
        (("3S", "4S", "5S", "2H"), 3, (2, 1, 1, -4), (1, 2, 3, 4)),
        (("3S", "4S", "2D", THIRTEEN.replace("KC", "2S")), 2, (5, 3, -3, -5), (1, 2, 3, 4)),
        (("3S", "4S", THIRTEEN, ANOTHER_THIRTEEN), 1, (8, 0, -4, -4), (1, 2, 4, 4)),
        (("3S", "2H", THIRTEEN, ANOTHER_THIRTEEN), 1, (10, -2, -4, -4), (1, 2, 4, 4)),
        (("3S", "4S", None, "2S"), 2, (2, 1, 0, -3), (1, 2, None, 3)),
        (("3S", "4S", THIRTEEN), 1, (4, 0, -4), (1, 2, 3)),
        (("3S", THIRTEEN, ANOTHER_THIRTEEN), 1, (8, -4, -4), (1, 3, 3)),
        (("3S", "4S"), 1, (2, -2), (1, 2)),
    ],
)
def test_who_pays_whom(hands, plays, net, places):
    position = after(table(*hands), *hands[:plays])
    assert (position.result().net, position.places) == (net, places)


def test_the_losers_to_an_instant_win_share_the_last_place():
    winner = "3S 3C 3D 3H 4S 5C 6S 7C 8S 9C 10S JS QH"
    hands = [hand.replace("3C", "AH").replace("3D", "AD") for hand in (THIRTEEN, ANOTHER_THIRTEEN)]
    assert table(hands[0], None, winner, hands[1], opening=True).places == (3, None, 1, 3)


def test_a_frozen_player_is_last_at_once_and_has_no_more_turns():
    position = after(table("3S", THIRTEEN, "4S 5S", "6S 7S"), "3S")
    assert (position.places, position.in_hand(1), position.turn) == ((1, 4, None, None), False, 2)
    assert refusal(position, 1, "4D") == "not_your_turn"
    assert after(position, "4S", "6S").turn == 2


def test_a_frozen_player_cannot_chop():
    position = after(table("3S", "2H 4S", "5S 6S", f"{FOUR_PAIRS} 3D 4D 6D QD AD"), "3S", "2H")
    assert position.legal_plays(3) == []
    assert refusal(position, 3, FOUR_PAIRS) == "not_your_turn"


def test_a_last_play_that_nobody_beats_gives_the_lead_to_the_next_in_the_hand():
    position = after(table("AS", THIRTEEN, "4S 5S", "6S 7S"), "AS", PASS, PASS)
    assert (position.turn, position.pile, position.passed) == (2, None, set())


def test_the_lead_is_inherited_by_a_player_who_had_passed():
    position = after(table("3S AS", "4S 5S", "6S 7S"), "3S", PASS, "6S", "AS")
    assert position.turn == 2
    assert after(position, PASS).turn == 1


def test_whoever_beats_a_last_play_leads_if_nobody_beats_them():
    position = after(table("3S", "4S 5S", "6S 7S", "8S 9S"), "3S", "4S", "6S", PASS, PASS)
    assert (position.turn, position.pile) == (2, None)


def test_a_trick_closes_on_a_play_when_nobody_else_is_left_in_it():
    position = after(table("3S", "4S 5S", "6S 7S"), "3S", PASS, "6S")
    assert (position.turn, position.pile, position.step) == (2, None, 3)


def test_a_trick_closes_on_a_last_play_when_all_who_are_left_have_passed():
    position = after(table("3S", "4S 5S", "6S 7S", "8S"), "3S", PASS, PASS, "8S")
    assert (position.turn, position.pile, position.places) == (1, None, (1, None, None, 2))


def test_without_pass_locks_that_play_clears_the_passes_instead():
    position = after(table("3S", "4S 9S", "6S 7S", pass_locks=False), "3S", PASS, "6S")
    assert (position.turn, position.pile.text) == (1, "6S")


def test_a_trick_that_closes_on_a_play_has_its_last_call():
    position = after(table("3S", f"{FOUR_PAIRS} 4S", "2H 7S"), "3S", PASS, "2H")
    assert (position.last_call, position.over, position.pile_step) == (True, False, 3)
    assert (position.close_last_call().turn, position.close_last_call().pile) == (2, None)
    assert after(position, (1, FOUR_PAIRS), PASS).chops == ((2, 1, 2, "chop", None),)


def test_a_last_play_gets_no_last_call():
    position = after(table("3S 2H", EIGHT, "4S 5S"), "3S", PASS, "4S", "2H", PASS)
    assert (position.last_call, position.turn, position.pile) == (False, 1, None)


def test_a_frozen_player_causes_no_last_call():
    position = after(table("3S 5S", THIRTEEN, "4S 2H 6S", "7S 8S"), "3S", PASS, "4S", PASS, "5S", "2H")
    assert (position.last_call, position.turn, position.pile) == (False, 2, None)


def test_four_pairs_may_chop_a_last_play_after_a_pass_while_the_trick_is_open():
    position = after(table("3S 2H", f"{FOUR_PAIRS} 3C", "4S 5S"), "3S", PASS, "4S", "2H")
    assert texts(position.legal_plays(1)) == [FOUR_PAIRS]


def test_a_player_who_has_gone_out_pays_no_chop():
    position = after(table("2H", f"{THREE_PAIRS} 3S", "3C 3D"), "2H", THREE_PAIRS, PASS, "3S")
    assert bill(position) == [(2, 0, 2, "place")]


def test_a_chain_that_passes_on_from_a_player_who_is_out_is_paid_whole():
    position = after(table("2H", f"{THREE_PAIRS} 3S", QUAD), "2H", THREE_PAIRS, QUAD)
    assert bill(position) == [(1, 2, 2 + 3, "chop"), (1, 0, 2, "place")]


def test_a_player_who_goes_out_with_a_chop_is_paid_for_it():
    position = after(table("2H 3S", THREE_PAIRS, "3C 3D"), "2H", THREE_PAIRS, PASS, PASS)
    assert (position.chops, position.turn) == (((0, 1, 2, "chop", None),), 2)


def test_only_players_in_the_hand_count_among_leaders_who_time_out():
    position = after(table("AS", "4S 5S", THIRTEEN, "6S 7S"), "AS", PASS, PASS)
    assert position.timeout_action() == TIMEOUT
    position = after(position, TIMEOUT)
    assert (position.turn, position.timeout_action(), position.places[0]) == (3, "6S", 1)
    assert refusal(position, 3, TIMEOUT) == "cannot_pass"
