import hashlib

import pytest

from games import rules
from games.models import Hand, Seat
from tests.support import send
from tests.support.game import PLAIN, Game, make_user, open_table, refusal, set_chips

FOUR_THREES = ["3S 3C 3D 3H 4S 5S 6S 7S 9D JD KD AD 2D", "4C 5C 6C 7C 8C 9C 10C JC QC KC 2C 4H 5H"]


def test_when_the_host_leaves_the_next_player_is_host():
    """Chủ bàn thoát game,quyền chủ bàn sẽ được trao cho người kế tiếp."""
    game = Game()
    send.leave(game.code, game.users[1].pk)
    send.leave(game.code, game.users[0].pk)
    assert game.table.host == 2
    send.sit(game.code, game.users[0].pk)
    send.leave(game.code, game.users[2].pk)
    assert game.table.host == 3
    send.leave(game.code, game.users[3].pk)
    assert game.table.host == 0


def test_a_bot_is_never_host_and_the_table_closes_with_its_last_person():
    game = Game(2)
    send.add_bot(game.code, game.users[0].pk, "easy", 2)
    send.leave(game.code, game.users[0].pk)
    send.sit(game.code, game.users[0].pk)
    send.leave(game.code, game.users[1].pk)
    assert game.table.host == 0
    send.leave(game.code, game.users[0].pk)
    assert (game.table.phase, Seat.objects.count()) == ("closed", 0)
    assert refusal(send.sit, game.code, game.users[0].pk) == "table_closed"


def test_a_player_sits_at_one_table_at_a_time():
    here, there = Game(1), Game(1)
    assert refusal(send.sit, there.code, here.users[0].pk) == "already_seated"
    assert refusal(send.sit, here.code, here.users[0].pk) == "already_seated"
    assert refusal(open_table, here.users[0], stake=1, size=2) == "already_seated"
    assert type(here.table).objects.count() == 2


def test_a_taken_seat_a_full_table_and_a_seat_that_is_not_there_are_refused():
    game, user = Game(2, size=2), make_user()
    assert refusal(send.sit, game.code, user.pk, 1) == "seat_taken"
    assert refusal(send.sit, game.code, user.pk) == "seat_taken"
    assert refusal(send.sit, game.code, user.pk, 2) == "bad_message"


def test_sitting_takes_twenty_six_stakes():
    game = Game(1)
    assert refusal(send.sit, game.code, make_user(chips=2599).pk) == "insufficient_funds"
    send.sit(game.code, make_user("vừa đủ", chips=2600).pk)
    assert game.names[1] == "vừa đủ"


def test_the_deal_checks_the_wallet_again():
    game = Game(2)
    game.ready(0)
    set_chips(game.users[0], 2599)
    game.ready(1)
    state = game.state()
    assert (state["hand"], state["balance"], state["seats"][0]["ready"]) == (None, 2599, False)
    assert state["table"]["notice"]["kind"] == "insufficient_funds"
    assert refusal(game.ready, 0) == "insufficient_funds"


def test_the_deal_waits_for_everyone_and_for_two():
    alone, three = Game(1), Game(3)
    alone.deal()
    three.deal(seats=[0, 1])
    assert alone.hand is None and three.hand is None
    three.deal(seats=[2])
    assert [seat and (seat["ready"], seat["cards_left"]) for seat in three.state()["seats"]] == [
        *[(False, 13)] * 3,
        None,
    ]
    assert refusal(three.ready, 0) == "hand_in_play"


def test_the_host_may_deal_to_those_who_are_ready():
    game = Game(3)
    game.ready(1)
    assert refusal(send.start, game.code, game.users[0].pk) == "not_enough_players"
    game.ready(2)
    assert refusal(send.start, game.code, game.users[1].pk) == "not_host"
    game.prepare(lead=1)
    send.start(game.code, game.users[0].pk)
    assert [seat and seat["cards_left"] for seat in game.state()["seats"]] == [None, 13, 13, None]
    assert (game.hand["cards"], game.balances()) == (None, [50_000, 30_000, 30_000])
    assert refusal(game.act, 0, "pass") == "not_your_turn"


def test_the_deal_is_the_committed_one_and_the_next_commitment_is_new():
    game = Game(2, size=3)
    seen = game.state()["table"]["commitment"]
    assert refusal(send.ready, game.code, game.users[0].pk, "x", "0" * 64) == "stale"
    send.ready(game.code, game.users[0].pk, "an1", seen)
    game.ready(1)
    record = Hand.objects.get().record()
    seed = bytes.fromhex(record["fairness"]["server_seed"])
    assert hashlib.sha256(seed).hexdigest() == seen != game.state()["table"]["commitment"]
    assert record["fairness"]["seeds"] == ["an1", "", ""]
    deal = rules.fair_deal(seed, ["an1", "", ""], [0, 1])
    assert record["deal"] == [cards and rules.format_cards(cards) for cards in deal.hands]
    assert record["lead"] == deal.lead


def test_who_sits_during_a_hand_waits_for_the_next():
    game = Game(2)
    game.deal()
    game.users.append(make_user())
    send.sit(game.code, game.users[2].pk)
    state = game.state(2)
    assert (state["you"], state["hand"]["cards"], state["seats"][2]["cards_left"]) == (2, None, None)
    send.leave(game.code, game.users[2].pk)
    assert game.names[2] is None


def test_a_leavers_turns_time_out_at_once_and_the_seat_is_freed_after_settlement():
    game = Game(3)
    game.deal(lead=1)
    send.leave(game.code, game.users[0].pk)
    assert game.table.host == 1
    game.acts("3C", "4D")
    assert (game.hand["turn"], Hand.objects.get().actions[-1]) == (1, [0, "timeout"])
    assert refusal(game.act, 0, "2S") == "not_seated"
    game.play_out()
    assert game.names[0] is not None
    game.settle()
    assert (game.names[0], game.balances()[0]) == (None, 50_000 - (26 + 3) * 100)


def test_a_hand_that_everyone_left_is_played_out_and_settled():
    game = Game(2)
    game.deal()
    for user in game.users:
        send.leave(game.code, user.pk)
    game.settle()
    assert game.table.phase == "closed"
    assert sum(game.balances()) == 100_000 and 50_000 not in game.balances()


def test_leaving_after_the_hand_keeps_the_turns_and_can_be_taken_back():
    game = Game(3)
    game.deal()
    for user in game.users[:2]:
        send.leave(game.code, user.pk, after_hand=True)
    send.stay(game.code, game.users[1].pk)
    assert game.hand["turn"] == 0
    game.play_out()
    game.settle()
    assert [name is not None for name in game.names] == [False, True, True, False]


def test_opening_hands_are_the_first_the_one_after_an_instant_win_and_the_one_after_a_lull():
    game, openings = Game(2), []

    def hand(cards=PLAIN):
        game.deal(cards)
        openings.append(game.hand["opening"])
        game.play_out()
        game.settle()

    hand(FOUR_THREES)
    assert game.hand["result"]["instant_win"] == "four_threes"
    hand()
    hand()
    send.leave(game.code, game.users[1].pk)
    send.sit(game.code, game.users[1].pk)
    hand()
    hand()
    assert openings == [True, True, False, True, False]


@pytest.mark.parametrize("winner_stays", [True, False])
def test_under_the_house_rule_the_winner_leads_or_else_the_lowest_card(winner_stays):
    game = Game(3, house_rules={"first_lead": "winner"})
    game.deal(lead=2)
    assert game.hand["turn"] == 0
    assert refusal(game.act, 0, "4S") == "must_play_lowest"
    game.play_out()
    game.settle()
    winner = game.hand["result"]["winner"]
    if not winner_stays:
        send.leave(game.code, game.users[winner].pk)
        game.users[winner] = make_user()
        send.sit(game.code, game.users[winner].pk)
    lowest = (winner + 1) % 3
    game.deal([PLAIN[(seat - lowest) % 3] for seat in range(3)])
    assert game.hand["turn"] == (winner if winner_stays else lowest)
    assert Hand.objects.latest("opening").house_rules == {"first_lead": "winner"}


def test_the_host_removes_a_player_between_hands_who_cannot_come_straight_back(wait):
    game = Game(3)
    host = game.users[0].pk
    assert refusal(send.remove, game.code, game.users[1].pk, 2) == "not_host"
    assert refusal(send.remove, game.code, host, 0) == "bad_message"
    send.remove(game.code, host, 2)
    assert refusal(send.sit, game.code, game.users[2].pk) == "removed"
    wait(301)
    send.sit(game.code, game.users[2].pk)
    game.deal()
    assert refusal(send.remove, game.code, host, 2) == "hand_in_play"


def test_start_deals_to_the_others_when_a_ready_player_turns_out_to_be_short():
    game = Game(4)
    game.ready(0, 1, 2)
    set_chips(game.users[1], 0)
    game.prepare()
    send.start(game.code, game.users[0].pk)
    assert [seat["cards_left"] for seat in game.state()["seats"]] == [13, None, 13, None]
