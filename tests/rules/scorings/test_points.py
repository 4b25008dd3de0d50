"""What places and winner takes all have in common."""

import pytest

from games.rules import DEFAULT, HOUSE_RULE_VALUES, PASS, SCORINGS, scoring_of
from tests.rules.support import FOUR_PAIRS, QUAD, THREE_PAIRS, after, bill, start

in_points = pytest.mark.parametrize("scoring", ["places", "winner_takes_all"])


def test_the_default_scoring_is_listed_first_and_is_dem_la():
    assert tuple(SCORINGS) == HOUSE_RULE_VALUES["scoring"] == ("cards", "places", "winner_takes_all")
    assert (scoring_of(DEFAULT).name, scoring_of(DEFAULT).unit) == ("cards", "cards")


@in_points
def test_it_takes_4_stakes_to_be_dealt_in_and_the_wager_is_60(scoring):
    scoring = SCORINGS[scoring]
    assert (scoring.unit, scoring.min_stakes) == ("points", 4)
    assert [scoring.wager(balance, 10) for balance in (40, 599, 601)] == [40, 599, 600]


@in_points
@pytest.mark.parametrize(
    ("held", "points"),
    [("2C", 1), ("2D", 2), (THREE_PAIRS, 3), (QUAD, 4), (FOUR_PAIRS, 6), ("2S 2C 2D 2H", 6)],
)
def test_twos_and_bombs_rot_at_their_price_in_points(scoring, held, points):
    position = start("3C", held, scoring=scoring, instant_wins="off")
    assert after(position, "3C").result().net == (2 + points, -2 - points)


@in_points
def test_rot_takes_the_reading_that_is_dearest_in_points(scoring):
    # Four pairs or two runs of three pairs (6), not the quad (4).
    position = start("3D", "3S 3C 4S 4C 5S 5C 5D 5H 6S 6C 7S 7C", scoring=scoring, instant_wins="off")
    assert after(position, "3D").result().net == (2 + 6, -2 - 6)


@in_points
def test_a_chain_of_chops_is_priced_in_points(scoring):
    position = start("2H 3S", f"{THREE_PAIRS} 3C", f"{QUAD} 3D", scoring=scoring)
    assert after(position, "2H", THREE_PAIRS, QUAD, PASS, PASS).chops == ((1, 2, 2 + 3, "chop", None),)


@in_points
def test_the_three_of_spades_earns_nothing_extra(scoring):
    assert bill(after(start("3S", "4S 9H", scoring=scoring), "3S")) == [(1, 0, 2, "place")]


@in_points
def test_every_other_player_pays_4_for_an_instant_win_and_nothing_else(scoring):
    position = start("2H", "3S 3C 3D 3H", None, "2D", opening=True, scoring=scoring)
    assert bill(position) == [(0, 1, 4, "instant_win"), (3, 1, 4, "instant_win")]
