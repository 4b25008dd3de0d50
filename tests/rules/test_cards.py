import pytest

from games.rules import BadCards, check_card_names, format_cards, parse_cards


@pytest.mark.parametrize(
    "text",
    [
        "3S 10C JD 2H",
        "2h jd 10c 3s",
        " 3S\t10C\n JD\u00a02H ",
        "3♠ 10♣ J♦ 2♥",
        "3♤ 10♧ j♢ 2♡",
        "♠3 ♣10 ♦J ♥2",
        "♤3 ♧10 ♢J ♡2",
        "3♠\ufe0f 10♣\ufe0e ♦\ufe0fJ 2♥\ufe0f",
    ],
)
def test_cards_are_read_in_any_order_case_or_symbols_and_written_low_to_high(text):
    assert format_cards(parse_cards(text)) == "3S 10C JD 2H"


def test_a_cards_bit_is_its_rank_times_four_plus_its_suit():
    assert [parse_cards(name) for name in ("3S", "3H", "4C", "2H")] == [1, 1 << 3, 1 << 5, 1 << 51]


def test_no_cards_are_no_text():
    assert (parse_cards(""), format_cards(0)) == (0, "")


@pytest.mark.parametrize("name", ["1S", "11S", "3X", "3", "S", "S3", "3S4S", "3S,", "♠", "\ufe0f", "\ud800"])
@pytest.mark.parametrize("read", [parse_cards, check_card_names])
def test_an_unknown_card_is_refused_by_name(read, name):
    with pytest.raises(BadCards) as caught:
        read(f"4H {name}")
    assert str(caught.value) == f"There is no card {name!r}."


def test_a_card_named_twice_is_not_a_set_but_its_names_are_sound():
    check_card_names("3S 3s")
    with pytest.raises(BadCards, match="3S is named twice"):
        parse_cards("3S 4S 3s")


def test_a_play_must_name_a_card():
    with pytest.raises(BadCards, match="No card"):
        check_card_names(" ")
