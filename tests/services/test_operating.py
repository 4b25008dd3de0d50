from games.models import Hand, Table
from games.services import audit, hosting, operating, seating
from tests.support.rooms import Game, make_user, refusal, set_chips


def test_a_standing_table_stays_open_when_empty():
    table, user = operating.open_standing_table(stake=10, size=4), make_user()
    seating.sit(table.code, user.pk, 2)
    assert Table.objects.get().host == 2
    hosting.add_bot(table.code, user.pk)
    seating.leave(table.code, user.pk)
    table.refresh_from_db()
    assert (table.phase, table.host, table.seats.count()) == ("waiting", None, 0)


def test_new_terms_wait_for_the_hand_and_clear_ready():
    game = Game(3)
    terms = {"stake": 50, "size": 3, "turn_seconds": 15, "reason": "giải đấu"}
    game.deal()
    assert refusal(operating.change_table, game.code, **terms) == "hand_in_play"
    game.play_out()
    game.settle()
    game.ready(0)
    assert refusal(operating.change_table, game.code, **terms | {"size": 2}) == "seat_taken"
    operating.change_table(game.code, **terms)
    state = game.state()
    assert [seat["ready"] for seat in state["seats"]] == [False] * 3
    assert (state["table"]["stake"], state["table"]["notice"]["reason"]) == (50, "giải đấu")
    game.deal()
    assert (game.hand["wager"], game.hand["deadline"] - state["now"]) == (10_000, 15)


def test_a_voided_hand_returns_every_wager_once():
    game = Game(2)
    while game.table.phase != "playing":
        game.settle()
        before = game.balances()
        game.deal(None)
    void = (operating.void_hand, game.code, game.hand["id"])
    why = {"actor_id": make_user().pk, "reason": "lỗi"}
    operating.void_hand(*void[1:], **why)
    assert (game.balances(), game.table.phase) == (before, "waiting")
    assert (game.hand["voided"], game.hand["result"], game.hand["turn"]) == (True, None, None)
    assert refusal(game.act, 0, "pass") == "hand_over"
    game.deal(None)
    assert refusal(*void, **why) == "hand_over"
    assert list(audit.problems()) == []


def test_a_table_closes_after_its_hand():
    game = Game(2)
    game.deal()
    operating.close_table(game.code, reason="hết giờ")
    assert refusal(seating.sit, game.code, make_user().pk) == "table_closed"
    game.play_out()
    game.ready(0, 1)
    game.settle()
    assert (game.table.phase, game.names, Hand.objects.count()) == ("closed", [None] * 4, 1)
    assert sum(game.balances()) == 100_000


def test_maintenance_lets_hands_finish_and_holds_new_deals(wait):
    game = Game(2)
    game.deal()
    operating.set_maintenance(True, notice="nâng cấp")
    game.play_out()
    game.settle()
    game.ready(0, 1)
    assert (game.table.phase, game.state()["table"]["notice"]["reason"]) == ("waiting", "nâng cấp")
    assert refusal(hosting.start, game.code, game.users[0].pk) == "maintenance"
    operating.set_maintenance(False)
    wait(0)
    assert Hand.objects.count() == 2


def test_an_ejected_players_hand_still_settles():
    game = Game(2)
    game.deal()
    operating.eject_player(game.users[1].pk, reason="gian lận")
    game.play_out()
    game.settle()
    assert (game.names[1], game.balances()) == (None, [52_900, 47_100])


def test_a_changed_wallet_shows_at_the_table():
    game = Game(1)
    set_chips(game.users[0], 777)
    operating.refresh_player(game.users[0].pk)
    assert game.state()["balance"] == 777


def test_nobody_loses_a_seat_for_not_being_ready_during_maintenance(wait):
    game = Game(3)
    game.ready(0)
    operating.set_maintenance(True)
    wait(1)
    wait(70)
    assert all(game.names[:3])


def test_a_ready_for_the_old_terms_is_stale():
    game = Game(2)
    seen = game.state()["table"]["commitment"]
    operating.change_table(game.code, stake=1000, size=4, turn_seconds=30, reason="")
    assert refusal(seating.ready, game.code, game.users[0].pk, commitment=seen) == "stale"
