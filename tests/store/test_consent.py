"""Chips are staked only for a player who is there and has asked for it."""

import time

from games.models import Hand
from games.plumbing import pulses
from tests.support import send
from tests.support.game import SERVER, Game, make_user, refusal


def test_one_who_got_ready_and_closed_the_tab_is_not_dealt_in():
    game = Game(2)
    game.ready(0)
    game.online(1)
    game.ready(1)
    assert (game.hand, game.balances()) == (None, [50_000, 50_000])


def test_the_host_cannot_start_with_them_either():
    game = Game(3)
    game.ready(0, 2)
    game.online(0, 1)
    assert refusal(send.start, game.code, game.users[0].pk) == "not_enough_players"
    game.deal(seats=[1])
    send.start(game.code, game.users[0].pk)
    assert game.hand["names"] == [*game.names[:2], None, None]


def test_ready_outlasts_a_short_drop_and_lapses_after_ten_seconds(wait):
    game = Game(3)
    game.ready(0, 1)
    game.online(2)
    wait(9)
    game.online(1, 2)
    wait(1)
    assert [seat["ready"] for seat in game.state()["seats"][:2]] == [False, True]


def test_ready_has_lapsed_for_one_who_returns_before_a_late_clock(traveller):
    game = Game(2)
    game.ready(0)
    game.online(1)
    game.ready(1)
    traveller.shift(10)
    game.online(0, 1)
    assert game.hand is None


def test_the_players_of_a_dead_web_process_are_not_dealt_in(traveller):
    game = Game(1)
    game.ready(0)
    pulses.web_pulse(SERVER, time.time(), 0, 0, 0, 0)
    traveller.shift(4)
    other = make_user()
    send.sit(game.code, other.pk, server="restarted")
    send.ready(game.code, other.pk, server="restarted")
    assert game.hand is None and game.state()["seats"][0]["offline"]


def test_a_web_process_deals_to_its_own_players_although_its_pulse_is_late(traveller, monkeypatch):
    monkeypatch.setattr(pulses, "this_server", SERVER)
    game = Game(2)
    pulses.web_pulse(SERVER, time.time(), 0, 0, 0, 0)
    traveller.shift(4)
    game.ready(0, 1)
    assert game.hand is not None and not any(seat["offline"] for seat in game.state()["seats"][:2])


def test_ready_can_be_taken_back_until_the_deal():
    game = Game(2)
    game.ready(0)
    send.unready(game.code, game.users[0].pk)
    assert game.state()["seats"][1]["ready_by"] is None
    game.deal(seats=[1])
    assert not Hand.objects.exists()
    game.ready(0)
    assert refusal(send.unready, game.code, game.users[0].pk) == "hand_in_play"
