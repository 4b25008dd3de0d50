"""A private table waits for its players, and no table holds one who wants to go."""

import pytest

from games import audit
from games.features.lobby import listing, quick_play, relief
from games.features.my_data import account_closing
from games.models import Participant, Seat
from games.play import moving
from games.store import seats, writer
from tests.support import send
from tests.support.game import RUN, Game, make_user, refusal

FAIR = {"house_rules": {"instant_wins": "off"}}


def test_a_private_table_keeps_an_offline_seat_for_thirty_minutes(wait):
    game = Game(1, private=True)
    game.online()
    wait(1799)
    assert (game.table.phase, game.table.host) == ("waiting", 0)
    wait(1)
    assert game.table.phase == "closed"


def test_a_private_table_has_no_countdown(wait):
    game = Game(2, private=True)
    game.ready(1)
    wait(3600)
    assert game.state()["seats"][0]["ready_by"] is None and game.table.host == 0


def test_an_offline_host_of_a_private_table_hands_over_to_one_who_is_there(wait):
    game = Game(3, private=True)
    game.online(2)
    wait(59)
    assert game.table.host == 0
    wait(1)
    assert game.table.host == 2 and all(game.names[:3])
    game.online(0, 1, 2)
    assert game.table.host == 2


def test_a_seat_left_behind_among_bots_does_not_keep_a_player_from_a_new_table(wait):
    user = make_user()
    first = quick_play.with_bots(user.pk)
    assert refusal(quick_play.with_bots, user.pk) == "already_seated"
    wait(60)
    assert seats.table_of(user.pk) == first
    assert quick_play.with_bots(user.pk) == seats.table_of(user.pk) != first


def test_one_who_played_with_bots_and_went_back_to_the_lobby_gets_a_new_table_at_once():
    game = in_hand_with_a_bot()
    [user] = game.users
    game.online()
    assert refusal(quick_play.with_bots, user.pk, "hard") == "already_seated"
    game.online(0)
    for cards in (RUN, "2S"):
        game.acts(cards)
        writer.change(game.code, moving.bot_move, 1, game.hand["id"], game.hand["step"], "pass")
    game.acts("3H")
    game.settle()
    assert refusal(quick_play.with_bots, user.pk, "hard") == "already_seated"  # Another tab shows the table.
    game.online()
    assert quick_play.with_bots(user.pk, "hard") == seats.table_of(user.pk) != game.code


@pytest.fixture
def two_hands():
    """One player has left the first hand, and is in the second."""
    first, second = Game(3, **FAIR), Game(1, **FAIR)
    first.deal(None)
    leaver = first.users[0]
    send.leave(first.code, leaver.pk)
    assert seats.table_of(leaver.pk) is None
    assert refusal(send.sit, first.code, leaver.pk) == "already_seated"
    send.sit(second.code, leaver.pk)
    second.users.append(leaver)
    second.online(0, 1)
    second.deal(None)
    return leaver, first, second


def test_a_leaver_plays_elsewhere_at_once_and_both_hands_are_paid_and_counted(two_hands):
    leaver, first, second = two_hands
    assert Participant.objects.held_wagers([leaver.pk]) == {leaver.pk: 40_000}
    for game in (second, first):
        game.play_out()
        game.settle()
    nets = first.hand["result"]["chips"][0], second.hand["result"]["chips"][1]
    assert first.balances()[0] == 50_000 + sum(nets)
    assert (first.names[0], seats.table_of(leaver.pk)) == (None, second.code)
    assert list(audit.problems()) == []


def test_the_leavers_new_table_shows_what_the_old_hand_paid(two_hands, monkeypatch):
    leaver, first, second = two_hands
    queued = []
    monkeypatch.setattr("games.plumbing.jobs.queue", lambda *task: queued.append(task))
    first.play_out()
    first.settle()
    assert ("games.refresh", leaver.pk) in queued
    seats.refresh_player(leaver.pk)
    assert second.state(1)["balance"] == first.balances()[0]


def test_a_wager_in_a_hand_that_was_left_still_counts_as_the_players():
    game = Game(2, chips=[3000, 3000])
    game.deal(lead=1)
    send.leave(game.code, game.users[0].pk)
    assert refusal(relief.claim, game.users[0]) == "no_relief"
    assert refusal(account_closing.close_account, game.users[0]) == "hand_in_play"


def in_hand_with_a_bot():
    game = Game(1, size=2)
    send.add_bot(game.code, game.users[0].pk)
    game.deal()
    return game


def claimed_by(game):
    return game.state()["seats"][1]["claimed_by"]


def test_a_player_has_one_claim_and_the_lobby_shows_it():
    games, user = [in_hand_with_a_bot() for _ in range(3)], make_user("lan")
    for game in games:
        send.sit(game.code, user.pk)
    assert [claimed_by(game) for game in games] == [None, None, "lan"]
    assert {table.code: table.free for table in listing.tables()} == {
        games[0].code: 1,
        games[1].code: 1,
        games[2].code: 0,
    }
    send.sit(Game(1).code, user.pk)
    assert claimed_by(games[2]) is None and Seat.objects.filter(user=user).count() == 1


def test_a_claim_is_kept_when_another_table_has_no_room():
    game, user = in_hand_with_a_bot(), make_user("lan")
    send.sit(game.code, user.pk)
    assert refusal(send.sit, Game(2, size=2).code, user.pk) == "seat_taken"
    assert claimed_by(game) == "lan"


def test_a_claim_with_no_socket_lapses(wait):
    game = in_hand_with_a_bot()
    send.sit(game.code, make_user("lan").pk, server="")
    wait(59)
    assert claimed_by(game) == "lan"
    wait(1)
    assert claimed_by(game) is None


def test_the_host_removes_a_claim_in_mid_hand():
    game, user = in_hand_with_a_bot(), make_user()
    send.sit(game.code, user.pk)
    send.remove(game.code, game.users[0].pk, 1)
    assert claimed_by(game) is None and game.state()["seats"][1]["bot"]
    assert refusal(send.sit, game.code, user.pk) == "removed"
