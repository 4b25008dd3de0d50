"""docs/luat-choi.txt, "Ăn trắng" and "Luật tính tiền". Each test's docstring is the text that it checks."""

import re

import pytest

from .support import FOUR_PAIRS, QUAD, THIRTEEN, THREE_PAIRS, after, bill, start
from .test_instant_wins import HANDS, winner


def example(cards, rest):
    """One of the text's examples, which run their cards together, filled up to 13."""
    return " ".join([*re.findall("[♠♣♦♥][^♠♣♦♥]+", cards), rest])


def rot(hand):
    return sum(line[2] for line in bill(after(start("KH", hand), "KH")) if "rotten" in line)


def test_an_instant_win_ends_the_hand_at_the_deal():
    """Ăn trắng: Là trường hợp người chơi thắng luôn ngay sau khi chia bài.
    Thắng ngay sau khi chia bài (không cần đánh), khi người chơi có một bộ quân đặc biệt:
    """
    position = start("3C", HANDS["dragon"])
    assert (position.winner, position.step) == (1, 0)


def test_four_threes_win_an_opening_hand():
    """Tại các ván khởi đầu: Tứ quý 3"""
    assert winner(HANDS["four_threes"], opening=True) == (0, "four_threes")
    assert winner(HANDS["four_threes"]) is None


def test_three_pairs_with_the_three_of_spades_win_an_opening_hand():
    """3 đôi thông có ♠3"""
    hand = HANDS["three_pairs_with_three_of_spades"]
    assert winner(hand, opening=True) == (0, "three_pairs_with_three_of_spades")
    assert winner(hand.replace("3S", "3C"), opening=True) is None


def test_four_twos_win_any_other_hand():
    """Tại các ván khác: Tứ quý heo: 2♥2♦2♣2♠"""
    assert winner(HANDS["four_twos"]) == (0, "four_twos")
    assert winner(HANDS["four_twos"], opening=True) is None


def test_two_quads_win():
    """Có 2 cái tứ quý"""
    assert winner(HANDS["two_quads"]) == (0, "two_quads")


def test_five_consecutive_pairs_win():
    """5 đôi thông. (VD: ♥5♠5♦6♥6♦7♣7♥8♣8♥9♦9)"""
    assert winner(example("♥5♠5♦6♥6♦7♣7♥8♣8♥9♦9", "3S JS KS")) == (0, "five_consecutive_pairs")


def test_six_consecutive_pairs_win():
    """6 đôi thông. (VD: ♥8♠8♦9♥9♦10♣10♥J♣J♥Q♦Q♥K♦K)"""
    assert winner(example("♥8♠8♦9♥9♦10♣10♥J♣J♥Q♦Q♥K♦K", "3S")) == (0, "six_consecutive_pairs")


def test_any_six_pairs_win():
    """6 đôi bất kì. (VD: ♥3♣3♦5♥5♥6♠6♣8♠8♣9♦9♣Q♠Q hoặc ♥3♦3♣3♠3♥5♦5♣5♠5♥8♣8♦10♠10)"""
    assert winner(example("♥3♣3♦5♥5♥6♠6♣8♠8♣9♦9♣Q♠Q", "AS")) == (0, "six_pairs")
    # The second example also holds two quads, which rank higher; with one quad it is six pairs.
    assert winner(example("♥3♦3♣3♠3♥5♦5♣5♠5♥8♣8♦10♠10", "AS")) == (0, "two_quads")
    assert winner(example("♥3♦3♣3♠3♥5♦5♣6♠6♥8♣8♦10♠10", "AS")) == (0, "six_pairs")


def test_thirteen_cards_of_one_colour_win():
    """13 lá bài cùng màu ♣♠ hoặc ♥♦ (còn gọi là đồng chất hay đồng hoa)"""
    black = HANDS["one_colour"]
    assert winner(black) == winner(black.replace("S", "H").replace("C", "D")) == (0, "one_colour")


def test_a_dragon_wins():
    """Sảnh rồng (từ 3 tới A)"""
    assert winner(HANDS["dragon"]) == (0, "dragon")


def test_a_dragon_of_one_colour_is_the_strongest():
    """Sảnh rồng đồng hoa là mạnh nhất"""
    for other in HANDS.keys() - {"one_colour_dragon"}:
        assert winner(HANDS[other], HANDS["one_colour_dragon"]) == (1, "one_colour_dragon")


def test_of_two_instant_wins_the_higher_takes_all():
    """Nếu trong bàn có 2 người chơi tới trắng thì chỉ tính một, người chơi nào bài cao hơn thì ăn hết"""
    position = start("3C 3H 5S 5H 7S 7H 9S 9H JS JH KS KC 2D", HANDS["dragon"], "4S")
    assert bill(position) == [(0, 1, 26, "instant_win"), (2, 1, 26, "instant_win")]


def test_of_two_alike_the_higher_ace_takes_all():
    """Nếu trong bàn có 2 người chơi tới trắng cùng 1 tổ hợp bài thì người nào có chất, A cao hơn thì
    ăn hết
    """
    position = start("3H 4S 5S 6S 7S 8S 9S 10S JS QS KH AD 2H", HANDS["dragon"])
    assert position.result().net == (-26, 26)


@pytest.mark.parametrize(("two", "price"), [("2H", 6), ("2D", 6), ("2C", 3), ("2S", 3)])
def test_a_red_two_costs_6_and_a_black_two_3_whether_chopped_or_rotten(two, price):
    """Đối với các trường hợp Ăn Trắng, Chặt Heo hay Thối Hàng… sẽ có cách tính sau:
    Heo Đỏ: phạt 6 lá
    Heo Đen: phạt 3 lá
    """
    assert rot(two) == price
    assert bill(after(start(f"{two} 3C", QUAD), two, QUAD))[0] == (0, 1, price, "chop")


def test_rotten_three_pairs_cost_6():
    """Thối Ba Đôi Thông: phạt 6 lá"""
    assert rot(THREE_PAIRS) == 6


def test_a_rotten_quad_costs_12():
    """Thối Tứ Quý: Phạt 12 lá"""
    assert rot(QUAD) == 12


def test_rotten_four_pairs_cost_16():
    """Thối Tứ Đôi Thông: phạt 16 lá"""
    assert rot(FOUR_PAIRS) == 16


def test_a_frozen_player_pays_26_and_their_rot():
    """Thua Cóng: phạt 26 lá và bị kiểm bài, đếm số lượng "heo", "hàng" còn trên bài để phạt thêm.
    Người ăn cóng là người tới nhất.
    """
    position = after(start("AS", THIRTEEN, f"{THREE_PAIRS} 2H 8S 8C 10S JS AC AH"), "AS")
    assert position.result().net == (26 + 26 + 6 + 6, -26, -26 - 6 - 6)


def test_everyone_else_pays_26_for_an_instant_win():
    """Ăn Trắng: thì các người chơi còn lại mỗi người bị phạt 26 lá"""
    assert start("3C", "2H", HANDS["dragon"], "4S").result().net == (-26, -26, 78, -26)


def test_the_three_of_spades_doubles_the_cards_left():
    """Bị Đút 3 Bích: Phạt gấp đôi số lá bài đang còn lại trên tay."""
    assert after(start("3S", "4S 5S 9H", "KD"), "3S").result().net == (8, -6, -2)
