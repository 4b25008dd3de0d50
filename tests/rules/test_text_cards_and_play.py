"""docs/luat-choi.txt, from "Quy Định" to "Cách chơi". Each test's docstring is the text that it checks."""

import itertools

from games.rules import DEFAULT, PASS, Kind, each_card, fair_deal, first_lead, plays_in, referee
from games.rules.cards import DECK

from .support import THIRTEEN, after, bill, play, record_of, refusal, start


def dealt(players, seed=0):
    return fair_deal(bytes([seed]) * 32, [""] * players, range(players))


def test_two_to_four_people_play():
    """Số lượng người chơi tối đa là 4 người, tối thiểu là 2 người."""
    hands = dealt(4).hands * 2
    assert [n for n in range(6) if "error" not in referee(record_of(*hands[:n]))] == [2, 3, 4]


def test_the_deck_has_52_cards():
    """Bài Tiến Lên Đếm Lá sử dụng bộ bài tú lơ khơ gồm 52 lá."""
    assert len({card for hand in dealt(4).hands for card in each_card(hand)}) == 52


def test_ranks_rise_from_3_to_2():
    """Độ lớn các quân bài được sắp xếp theo thứ tự 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A, 2.
    Trong đó nhỏ nhất là lá 3 và lớn nhất là lá 2.
    """
    for low, high in itertools.combinations([*"3456789", "10", *"JQKA2"], 2):
        assert play(f"{high}♠").beats(play(f"{low}♥"))
        assert not play(f"{low}♥").beats(play(f"{high}♠"))


def test_suits_rise_from_spades_to_hearts():
    """Độ lớn về chất được sắp xếp như sau: Bích ♠ < Chuồn ♣ < Rô ♦ < Cơ ♥"""
    for low, high in itertools.combinations(["9♠", "9♣", "9♦", "9♥"], 2):
        assert play(high).beats(play(low))
        assert not play(low).beats(play(high))


def test_any_card_is_a_single():
    """Quân Bài Đơn: Là 1 quân bài bất kỳ trong 52 quân bài"""
    assert [found.kind for card in each_card(DECK) for found in plays_in(card)] == [Kind.SINGLE] * 52


def test_a_pair_is_two_of_a_rank_in_any_suits():
    """Đôi: Là 2 quân bài giống nhau không phân biệt về chất."""
    assert {play(f"8{one} 8{other}").kind for one, other in itertools.combinations("SCDH", 2)} == {Kind.PAIR}
    assert play("8S 9S") is None


def test_a_triple_is_three_of_a_rank():
    """Xám Cô: 3 quân bài giống nhau."""
    assert (play("8S 8D 8H").kind, play("8S 8D 9H")) == (Kind.TRIPLE, None)


def test_a_quad_is_four_of_a_rank():
    """Tứ Quý: 4 quân bài giống nhau."""
    assert (play("8S 8C 8D 8H").kind, play("8S 8C 8D 9H")) == (Kind.QUAD, None)


def test_three_pairs_are_consecutive_and_have_no_twos():
    """Ba Đôi Thông: Là 3 đôi liên tiếp. Ví dụ: Đôi 3 - Đôi 4 - Đôi 5.
    (Lưu ý: KK-AA-22 không phải là Ba Đôi Thông)
    """
    assert (play("3S 3H 4C 4D 5S 5D").kind, play("KS KH AS AH 2S 2H")) == (Kind.THREE_PAIRS, None)


def test_four_pairs_are_consecutive_and_have_no_twos():
    """Tứ Đôi Thông: Là 4 đôi liên tiếp (QQ-KK-AA-22 không phải là Tứ Đôi Thông)"""
    assert play("JS JH QS QH KS KH AS AH").kind is Kind.FOUR_PAIRS
    assert play("QS QH KS KH AS AH 2S 2H") is None


def test_a_straight_runs_from_three_ranks_to_twelve_and_has_no_two():
    """Sảnh: Là sự sắp xếp các quân bài liên tiếp nhau, tùy độ dài của các quân bài mà có các sảnh dài hay
    ngắn. Sảnh ngắn nhất là 3-4-5, sảnh dài nhất là: 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A (Sảnh rồng).
    (Lưu ý: K-A-2 không phải là sảnh).
    """
    cards = ["3S", "4C", "5D", "6H", "7S", "8C", "9D", "10H", "JS", "QC", "KD", "AH", "2S"]
    found = {n: play(" ".join(cards[:n])) for n in range(2, 14)}
    assert {n: run.kind for n, run in found.items() if run} == dict.fromkeys(range(3, 13), Kind.STRAIGHT)
    assert play("KS AS 2S") is None


def test_a_player_who_played_nothing_is_frozen():
    """Thua Cóng: Một người chơi nào đó chưa đánh ra được một lá bài nào trong lúc người khác đã đánh hết bài,
    sẽ bị "thua cóng". Người này sẽ bị phạt thua 2 lần tiền cược và bị kiểm bài, đếm số lượng "heo", "hàng"
    còn trên bài để phạt thêm. Người ăn cóng là người tới nhất.
    """
    position = after(start("AS AC", THIRTEEN.replace("KC", "2S")), "AS", PASS, "AC")
    assert bill(position) == [(1, 0, 2 * 13, "frozen"), (1, 0, 3, "rotten", "black_two")]


def test_twos_and_bombs_left_in_hand_rot_and_the_winner_is_paid():
    """Thối: Đây là trường hợp xảy ra cuối một ván bài khi đã có người hết bài trước. Những người về sau cùng
    nếu còn "Heo" hoặc "Hàng" thì sẽ bị phạt. Người được hưởng là người về nhất.
    """
    position = after(start("2H", "9S", "5S 5C 5D 5H", "KS", lead=1), "9S")
    rotten = [line for line in bill(position) if "rotten" in line]
    assert rotten == [(0, 1, 6, "rotten", "red_two"), (2, 1, 12, "rotten", "quad")]


def test_the_three_of_spades_counts_only_as_the_last_card():
    """Đút 3 Bích: Là cách chơi mà người chơi sẽ đánh cây 3 bích cuối cùng của bài mình và thắng."""
    position = start("3S AH", "9S")
    assert bill(after(position, "AH", PASS, "3S")) == [(1, 0, 2, "three_of_spades")]
    assert bill(after(position, "3S", PASS, "AH")) == [(1, 0, 1, "cards_left")]


def test_each_player_gets_13_cards():
    """Khi bắt đầu chơi, mỗi người chơi được chia 13 lá bài."""
    assert [hand.bit_count() for players in (2, 3, 4) for hand in dealt(players).hands] == [13] * 9


def test_the_first_lead_is_random_whoever_won():
    """Lượt đi trước sẽ là ngẫu nhiên kể cả khi bạn vừa thắng ván bài trước đó."""
    leads = {first_lead(dealt(4, seed), DEFAULT, opening=False, last_winner=0) for seed in range(30)}
    assert leads == {0, 1, 2, 3}


def test_play_goes_up_the_seats():
    """Lượt đánh bài giữa các người chơi được tính ngược chiều kim đồng hồ."""
    # The table page places rising seat numbers counter-clockwise.
    position, plays = start("5S 5C", "6S 6C", "3S 3C", "4S 4C", lead=2), ["3S", "4S", "5S", "6S"]
    assert [after(position, *plays[:n]).turn for n in range(5)] == [2, 3, 0, 1, 2]


def test_the_next_player_answers_with_a_higher_play_of_the_same_kind():
    """Khi người đi đầu đánh ra 1 Quân Bài Đơn, Đôi hoặc Xám Cô hay Sảnh,... thì người tiếp theo phải đánh ra
    1 Quân Bài Đơn, Đôi hoặc Xám Cô hay Sảnh,... lớn hơn.
    """
    position = start("6S 6C 6D 7S 8S", "3S 3C 3D 4S 5S 9S 9C 9D 10S JS")
    higher = ["9S", "9S 9C", "9S 9C 9D", "9S 10S JS"]
    lower = ["3S", "3S 3C", "3S 3C 3D", "3S 4S 5S"]
    for lead, answer in zip(["6S", "6S 6C", "6S 6C 6D", "6S 7S 8S"], higher, strict=True):
        assert after(position, lead, answer).pile_seat == 1
        for other in {*higher, *lower} - {answer}:
            assert refusal(after(position, lead), 1, other) == "does_not_beat"
