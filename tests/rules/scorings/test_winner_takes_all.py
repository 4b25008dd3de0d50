from tests.rules.support import THIRTEEN, THREE_PAIRS, after, bill, start


def table(*hands):
    return start(*hands, scoring="winner_takes_all")


def test_the_hand_ends_with_the_first_out_and_each_loser_pays_2_whatever_they_hold():
    position = after(table("3S", "4S", None, "5S 6H 9C JD KH"), "3S")
    assert bill(position) == [(1, 0, 2, "place"), (3, 0, 2, "place")]


def test_a_frozen_player_pays_4_instead_and_all_rot_goes_to_the_winner():
    position = after(table("3S", THIRTEEN.replace("KC", "2S"), "2H"), "3S")
    assert bill(position) == [
        (1, 0, 4, "frozen"),
        (1, 0, 1, "rotten", "black_two"),
        (2, 0, 2, "place"),
        (2, 0, 2, "rotten", "red_two"),
    ]


def test_a_last_two_cannot_be_chopped():
    assert after(table("2H", THREE_PAIRS, "3S"), "2H").over


def test_nobody_has_a_place():
    position = after(table("3S", "4S", "5S"), "3S")
    assert position.places == (None, None, None)
    assert "places" not in position.line()
