import random

from games.rules import MIN_STAKES, net_chips, wager


def test_the_wager_is_200_stakes_or_all_that_a_player_has():
    assert [wager(balance, 10) for balance in (MIN_STAKES * 10, 1999, 2000, 2001)] == [260, 1999, 2000, 2000]


def test_with_enough_funds_each_card_is_one_stake():
    assert net_chips([30, -29, 0, -1], 7, [1400, 203, 0, 1400]) == [210, -203, 0, -7]


def test_winners_share_a_short_loss_in_proportion_and_left_over_chips_go_in_seat_order():
    assert net_chips([1, -30, 9, 20], 1, [200, 29, 200, 200]) == [1, -29, 9, 19]


def test_first_and_second_share_what_a_short_last_player_can_pay():
    # 50 of the 90 owed are collected: 50 * 6 // 9 and 50 * 3 // 9 leave one chip over.
    assert net_chips([3, 6, -1, -8], 10, [600, 600, 600, 40]) == [17, 33, -10, -40]


def test_a_seat_that_broke_even_gets_no_left_over_chip():
    assert net_chips([0, 15, 15, -30], 1, [200, 200, 200, 27]) == [0, 14, 13, -27]


def test_chips_sum_to_zero_and_nobody_loses_past_the_wager_or_wins_past_the_bill():
    rng = random.Random(3)
    for _ in range(2000):
        net = [rng.randint(-53, 53) for _ in range(rng.randint(1, 3))]
        net.append(-sum(net))
        stake = rng.choice([1, 7, 1_000_000])
        wagers = [wager(rng.randint(26 * stake, 60 * stake), stake) for _ in net]
        chips = net_chips(net, stake, wagers)
        assert sum(chips) == 0
        for cards, held, won in zip(net, wagers, chips, strict=True):
            assert won == -min(-cards * stake, held) if cards <= 0 else 0 <= won <= cards * stake
