import pytest

from games.rules import Record, referee
from tests.rules.support import THIRTEEN, record_of

OTHER = "3S 4S 5S 6S 7S 8S 9S 10S JS QH AS AH 2D"
RECORD = record_of(THIRTEEN, None, OTHER, actions=[[0, "3C"], [2, "pass"]])


def test_an_unfinished_hand_has_no_winner_and_unknown_keys_are_ignored():
    assert referee({**RECORD, "names": ["an"], "fairness": 7, "house_rules": None}) == {"winner": None}


def test_a_record_reads_back_as_written():
    written = {**RECORD, "house_rules": {"pass_locks": False}}
    assert Record.from_json(written).to_json() == written
    assert Record.from_json({**written, "fairness": {"seeds": []}}).to_json()["fairness"] == {"seeds": []}


def test_a_record_without_a_format_is_the_first_format():
    assert referee({key: value for key, value in RECORD.items() if key != "format"}) == {"winner": None}


def test_pass_and_timeout_may_be_in_any_case():
    record = Record.from_json({**RECORD, "actions": [[0, " Timeout"], [2, "3♠"], [0, "PASS"]]})
    assert record.replay().step == 3


@pytest.mark.parametrize(
    ("action", "error"), [([0, "4D 4d"], "not_your_cards"), ([1, "pass"], "not_your_turn")]
)
def test_a_repeated_card_or_an_empty_seat_is_an_illegal_action_counted_from_0(action, error):
    assert referee({**RECORD, "actions": [*RECORD["actions"], action]}) == {"error": error, "action": 2}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "format must be 1, not 2"),
        ({"format": True}, "format must be 1, not True"),
        ({"opening": 0}, "opening must be true or false, not 0"),
        ({"lead": 1}, "lead must be a seat that was dealt in, not 1"),
        ({"lead": 3}, "lead must be"),
        ({"lead": -1}, "lead must be"),
        ({"lead": False}, "lead must be"),
        ({"lead": 0.0}, "lead must be"),
        ({"lead": 10**5000}, "not a huge number"),
        ({"deal": "ab"}, "2 to 4 seats"),
        ({"deal": [THIRTEEN]}, "2 to 4 seats"),
        ({"deal": [THIRTEEN, None, OTHER, None, None]}, "2 to 4 seats"),
        ({"deal": [THIRTEEN, None]}, "at least two players"),
        ({"deal": [THIRTEEN, OTHER.replace("3S", "3C")]}, "Dealt twice: 3C."),
        ({"deal": [THIRTEEN, OTHER, THIRTEEN]}, f"Dealt twice: {THIRTEEN}."),
        ({"deal": [THIRTEEN, OTHER.replace("3S", "4S")]}, "Seat 1's deal: 4S is named twice"),
        ({"deal": [THIRTEEN, OTHER[3:]]}, "Seat 1 must be dealt 13 cards, not 12"),
        ({"deal": [THIRTEEN, OTHER + " 2H"]}, "not 14"),
        ({"deal": [THIRTEEN, "", OTHER]}, "not 0"),
        ({"deal": [THIRTEEN, OTHER.replace("3S", "1S")]}, "no card '1S'"),
        ({"deal": [THIRTEEN, ["3S"]]}, "Seat 1's deal must be a string of cards or null, not ['3S']"),
        ({"house_rules": {"jokers": 2}}, "no house rule 'jokers'"),
        ({"actions": {}}, "actions must be a list, not {}"),
        ({"actions": ["3C"]}, "Action 0 must be a seat and a string, not '3C'"),
        ({"actions": [[0, "3C", 1]]}, "Action 0 must be"),
        ({"actions": [[0, None]]}, "Action 0 must be"),
        ({"actions": [[3, "3C"]]}, "Action 0: there is no seat 3"),
        ({"actions": [[False, "3C"]]}, "there is no seat False"),
        ({"actions": [[0, "3C"], [2, "fold"]]}, "Action 1: There is no card 'fold'"),
        ({"actions": [[0, ""]]}, "Action 0: No card is named"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_is_refused_with_its_cause(changes, message):
    line = referee({**RECORD, **changes})
    assert line["error"] == "bad_record"
    assert message in line["message"]


def test_a_record_is_an_object_with_its_four_keys():
    assert referee({})["message"] == "The record lacks deal, lead, opening, actions."
    assert referee([1])["message"] == "A record must be a JSON object, not [1]."
