import pytest

from games.bots import BadPosition, choose, position_of
from games.bots.view import View
from tests.bots.hands import every_scoring, position, random_steps

HAND = "3C 3D 4C 4D 6C 6D 8C 8D 10C JC QC KC AH"
GOOD = position(1, HAND, [[0, "3S"]])


@every_scoring
def test_a_view_has_the_public_state_of_the_real_hand(scoring):
    for seed in range(24):
        for record, now in random_steps(seed, scoring):
            seat = next(seat for seat in now.playing if seat != now.pile_seat)
            seen = View.from_json(position_of(record, seat)).now
            assert (seen.turn, seen.trick, seen.passed) == (now.turn, now.trick, now.passed)
            assert [hand.bit_count() for hand in seen.hands] == [hand.bit_count() for hand in now.hands]
            assert (seen.out, seen.places) == (now.out, now.places)
            assert seen.hands[seat] == now.hands[seat]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seat": 2}, "seat must be"),
        ({"seat": True}, "seat must be"),
        ({"playing": [1]}, "two to four"),
        ({"playing": [1, 1, 0]}, "two to four"),
        ({"playing": [1, [0]]}, "list of seats"),
        ({"cards": None}, "cards must be"),
        ({"cards": "3C 1X"}, "no card '1X'"),
        ({"cards": ""}, "come to 0, not 13"),
        ({"cards": "3C"}, "come to 1, not 13"),
        ({"lead": 3}, "lead must be"),
        ({"opening": "no"}, "opening must be"),
        ({"house_rules": {"jokers": True}}, "no house rule 'jokers'"),
        ({"actions": "pass"}, "actions must be"),
        ({"actions": [[2, "3S"]]}, "Action 0 must be"),
        ({"actions": [[0, ""]]}, "No card is named"),
        ({"actions": [[0, "3C"]]}, "3C is held or was played"),
        ({"actions": [[0, "pass"]]}, "Action 0 is illegal: cannot_pass"),
        ({"actions": [[0, "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS"], [1, "pass"], [0, "2S"]]}, "hand is over"),
        ({"actions": [[0, "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 2S 2C"]]}, "come to 14"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadPosition, match=cause):
        choose("normal", GOOD | change)
