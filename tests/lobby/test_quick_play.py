import time

import pytest

from games.features.lobby import quick_play
from games.models import Table
from games.play.clock import SiteFacts
from games.store import seats, sweep
from tests.support import send
from tests.support.game import Game, make_user
from tests.support.still_time import traveller, wait  # noqa: F401


class QuickGame(Game):
    def __init__(self, count, chips=None):
        self.users = []
        for _ in range(count):
            self.arrive(chips)

    def arrive(self, chips=None):
        self.users.append(make_user(chips=chips))
        self.code = quick_play.with_people(self.users[-1].pk)
        self.online(*range(len(self.users)))


def test_a_quick_table_waits_a_moment_for_more_before_its_first_deal_only(wait):  # noqa: F811
    game = QuickGame(2)
    game.deal()
    assert (game.hand, game.state()["table"]["deal_at"]) == (None, time.time() + 5)
    wait(3)
    game.arrive()
    game.ready(2)
    wait(1.9)
    assert game.hand is None
    wait(0.2)
    assert game.hand["names"] == game.names and game.state()["table"]["deal_at"] is None
    game.play_out()
    game.settle()
    game.deal()
    assert game.table.phase == "playing"


@pytest.mark.sqlite
def test_the_wait_starts_again_after_a_stall_so_a_line_that_went_silent_is_not_dealt_in(traveller, wait):  # noqa: F811
    game = QuickGame(2)
    game.deal()
    traveller.shift(6)
    sweep.tick(game.code, SiteFacts(time.time(), resumed_at=time.time()))
    wait(3)
    game.online(0)
    wait(3)
    assert (game.hand, game.balances()) == (None, [50_000, 50_000])


def test_it_does_not_wait_when_it_is_full_or_its_host_says_so():
    full = QuickGame(4)
    full.deal()
    two = QuickGame(2)
    two.deal()
    send.start(two.code, two.users[0].pk)
    assert (full.table.phase, two.table.phase) == ("playing", "playing")


@pytest.fixture
def apart():
    """Two quick players, each alone at a table."""
    first, second = QuickGame(4), QuickGame(1)
    for user in first.users[1:]:
        send.leave(first.code, user.pk)
    return first, second


def test_two_who_wait_alone_are_brought_together_and_the_one_who_moves_is_told(apart):
    first, second = apart
    quick_play.bring_together()
    assert seats.table_of(second.users[0].pk) == first.code
    table = second.state()["table"]
    assert (table["phase"], table["notice"]["kind"], table["notice"]["table"]) == (
        "closed",
        "moved",
        first.code,
    )


def test_nobody_is_moved_to_one_who_is_away_or_who_removed_them(apart):
    first, second = apart
    first.online()
    quick_play.bring_together()
    first.online(0)
    Table.objects.filter(code=first.code).update(barred={str(second.users[0].pk): time.time() + 9})
    quick_play.bring_together()
    assert seats.table_of(second.users[0].pk) == second.code


def test_one_who_chose_a_table_keeps_it_and_stakes_do_not_mix():
    quick, poor = QuickGame(1), QuickGame(1, chips=300)
    chosen = [Game(1), Game(1), Game(1, private=True)]
    quick_play.bring_together()
    assert [seats.table_of(game.users[0].pk) for game in (quick, poor, *chosen)] == [
        game.code for game in (chosen[0], poor, *chosen)
    ]
