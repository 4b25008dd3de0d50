import pytest

from games.rules import Kind

from .support import FOUR_PAIRS, HIGHER_FOUR_PAIRS, QUAD, THREE_PAIRS, play

PILES = {
    "single": "AH",
    "pair": "AD AH",
    "triple": "3S 3C 3D",
    "straight": "3S 4D 5D",
    "straight of six": "3S 4D 5D 6D 7D 8D",
    "one 2": "2H",
    "two 2s": "2D 2H",
    "three 2s": "2C 2D 2H",
    "top three pairs": "QD QH KD KH AD AH",
    "top quad": "2S 2C 2D 2H",
    "higher four pairs": HIGHER_FOUR_PAIRS,
}


@pytest.mark.parametrize(
    ("bomb", "beaten"),
    [
        (THREE_PAIRS, ["one 2"]),
        (QUAD, ["one 2", "two 2s", "top three pairs"]),
        (FOUR_PAIRS, ["one 2", "two 2s", "top three pairs", "top quad"]),
    ],
)
def test_a_bomb_chops_these_piles_and_no_others(bomb, beaten):
    assert [name for name, pile in PILES.items() if play(bomb).beats(play(pile))] == beaten


def test_twos_do_not_beat_a_bomb_or_more_twos():
    assert not play("2H").beats(play(THREE_PAIRS))
    assert not play("2D 2H").beats(play("2S"))


def test_four_twos_are_the_highest_quad():
    assert play("2S 2C 2D 2H").kind is Kind.QUAD
    assert play("2S 2C 2D 2H").beats(play("AS AC AD AH"))


def test_only_the_top_card_decides():
    assert play("3S 4S 5H").beats(play("3H 4H 5D"))
    assert play("9S 9H").beats(play("9C 9D"))
    assert not play("9C 9D").beats(play("9S 9H"))
    assert not play("9C 9H").beats(play("9S 9H"))


def test_a_straight_beats_only_one_of_its_length():
    assert not play("7S 8S 9S 10S").beats(play("3S 4S 5S"))
    assert not play("7S 8S 9S").beats(play("3S 4S 5S 6S"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3S 4S",
        "3S 3C 4S 4C",
        "3S 4S 6S",
        "2S 3S 4S",
        "AS 2S 3S",
        "3S 3C 4S 5S",
        "3S 3C 3D 4S 4C 5S",
        "3S 3C 4S 4C 6S 6C",
        "3S 3C 3D 4S 4C 4D 5S 5C 5D",
        "3S 3C 4S 4C 5S 5C 6S 6C 7S 7C",
        "3S 3C 4S 4C 5S 5C 6S 6C 7S 7C 8S 8C",
    ],
)
def test_these_are_no_combination(text):
    assert play(text) is None


def test_a_play_knows_its_size_top_card_and_text():
    straight = play("5h 3s 4d")
    assert (straight.size, straight.top, straight.text, straight.is_bomb) == (3, 11, "3S 4D 5H", False)
