"""Each race has a control, which takes its guard away and sees the harm."""

import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import IntegrityError, connection

from games.features.lobby import quick_play
from games.features.stats.models import Standing
from games.models import Hand, Seat, Table
from games.play.clock import SiteFacts
from games.plumbing import database
from games.store import settlement, sweep, writer
from ledger.models import Posting
from tests.support import send
from tests.support.game import RUN, Game, make_user
from tests.support.racing import race

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.postgres,
    pytest.mark.usefixtures("no_worker"),
]


@pytest.fixture
def game():
    game = Game(2)
    game.deal()
    return game


@pytest.fixture
def no_table_lock(monkeypatch):
    monkeypatch.setattr(writer, "_ROW_LOCK", "")


@pytest.fixture
def no_unique_seat():
    with connection.cursor() as cursor:
        cursor.execute("DROP INDEX one_table_at_a_time")
        yield
        cursor.execute("DELETE FROM games_seat")
        cursor.execute('CREATE UNIQUE INDEX one_table_at_a_time ON games_seat (user_id) WHERE NOT "left"')


def lead(game, card):
    hand_id = game.hand["id"]
    return lambda: send.move(game.code, game.users[0].pk, card, hand_id, 0, card)


def time_out(game):
    deadline = game.hand["deadline"]
    return lambda: sweep.tick(game.code, SiteFacts(math.nextafter(deadline, math.inf)))


def stored():
    return Hand.objects.get().actions


def test_of_two_moves_in_one_position_one_stands(game):
    assert race(lead(game, "3S"), lead(game, "4S")) == ("done", "stale")
    assert stored() == [[0, "3S"]]


def test_control_both_moves_are_acknowledged_and_one_is_lost(game, no_table_lock):
    assert race(lead(game, "3S"), lead(game, "4S")) == ("done", "done")
    assert stored() == [[0, "4S"]]


def test_a_move_just_ahead_of_its_time_out_stands(game):
    assert race(lead(game, "3S"), time_out(game)) == ("done", "done")
    assert stored() == [[0, "3S"]]


def test_a_move_just_behind_its_time_out_is_stale(game):
    assert race(time_out(game), lead(game, "3S")) == ("done", "stale")
    assert stored() == [[0, "timeout"]]


def test_control_the_time_out_wipes_out_an_acknowledged_move(game, no_table_lock):
    assert race(lead(game, "3S"), time_out(game)) == ("done", "done")
    assert stored() == [[0, "timeout"]]


def settle_twice(game):
    """Returns how often the hand was paid, and how often it was counted."""
    game.acts(RUN, "pass", "2S", "pass", "3H")
    assert race(*[lambda: settlement.settle(game.code)] * 2) == ("done", "done")
    assert game.balances() == [52_900, 47_100]
    counted = Standing.objects.get(user=game.users[0], scope=Standing.EVERY).hands
    return Posting.objects.filter(kind="settlement").count(), counted


def test_two_settlements_pay_and_count_a_hand_once(game):
    assert settle_twice(game) == (1, 1)


def test_control_the_hand_is_counted_twice_though_the_postings_key_still_saves_the_chips(no_table_lock):
    unrated = Game(2, private=True)
    unrated.deal()
    assert settle_twice(unrated) == (1, 2)


def test_control_a_rated_hand_is_saved_by_the_ratings_key(game, no_table_lock):
    with pytest.raises(IntegrityError, match="rated_once"):
        settle_twice(game)


def sit_at_two_tables():
    user, codes = make_user(), [Game(1).code for _ in range(2)]
    outcomes = race(*(lambda code=code: send.sit(code, user.pk) for code in codes))
    return outcomes, Seat.objects.filter(user=user).count()


def test_a_player_who_sits_at_two_tables_at_once_gets_one_seat():
    assert sit_at_two_tables() == (("done", "already_seated"), 1)


def test_control_the_player_gets_both_seats(no_unique_seat):
    assert sit_at_two_tables() == (("done", "done"), 2)


def tap_together():
    users = [make_user(), make_user()]
    assert race(*(lambda user=user: quick_play.with_people(user.pk) for user in users)) == ("done", "done")
    return Table.objects.count()


def test_two_who_tap_play_now_together_share_a_table():
    assert tap_together() == 1


def test_control_each_gets_a_table(monkeypatch):
    monkeypatch.setattr(database, "take_named_lock", lambda _number: None)
    assert tap_together() == 2


def test_eight_who_tap_play_now_together_fill_two_tables():
    def tap(user):
        with closing(connection):
            return quick_play.with_people(user.pk)

    with ThreadPoolExecutor(8) as pool:
        codes = list(pool.map(tap, [make_user() for _ in range(8)]))
    assert sorted(Counter(codes).values()) == [4, 4]
