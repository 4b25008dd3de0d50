"""What changes for a bot when the hand is not scored in cards."""

import pytest

from games.bots import LEVELS, BadPosition, choose, search
from games.bots.moments import moment_of
from games.bots.view import View
from games.rules import PASS, parse_cards
from tests.bots.hands import position

PLACES = {"scoring": "places"}
DRAGON = "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS"
# Seat 0 goes out with a dragon, and seat 2 has played nothing.
ACTIONS = [[1, "3C"], [2, "pass"], [3, "4C"], [0, "2S"], [1, "pass"], [3, "pass"], [0, DRAGON]]
HAND = "3D 3H 5C 5D 7C 7D 9C 9D JC KC KD AH"
FIRST_IS_OUT = position(1, HAND, [*ACTIONS, [1, "pass"], [3, "pass"]], range(4), lead=1, house_rules=PLACES)


@pytest.fixture(autouse=True)
def no_backstop(monkeypatch):
    monkeypatch.setattr(search, "CPU_SECONDS", 1000)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_that_inherits_the_lead_leads(level):
    cards = parse_cards(choose(level, FIRST_IS_OUT))
    assert cards & parse_cards(HAND) == cards


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("seat", "cards"), [(0, ""), (2, "4D 4H 5H 6C 6D 7H 8C 8D 10C JD QC KH 2H")])
def test_a_bot_that_is_out_or_frozen_passes(level, seat, cards):
    assert choose(level, FIRST_IS_OUT | {"seat": seat, "cards": cards}) == PASS


def test_players_who_are_out_or_frozen_are_no_rivals():
    view = View.from_json(FIRST_IS_OUT | {"actions": ACTIONS})
    moment = moment_of(view, view.now, view.seat)
    assert (moment.fewest, moment.rivals, moment.owner) == (12, 12, 0)


@pytest.mark.parametrize("scoring", ["cards", "winner_takes_all"])
def test_under_the_other_scorings_that_hand_is_over(scoring):
    with pytest.raises(BadPosition, match="hand is over"):
        choose("normal", FIRST_IS_OUT | {"actions": ACTIONS, "house_rules": {"scoring": scoring}})
