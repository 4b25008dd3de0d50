import math
from datetime import UTC, datetime

import time_machine

from accounts.models import User
from games import audit
from games.features.ratings import arithmetic
from games.features.stats import stats_queries
from games.features.stats.models import Rivalry, Standing
from games.play.clock import SiteFacts
from games.store import sweep
from tests.history.conftest import browser_of, chop_seat_zero, fair_hand, freeze_seat_one
from tests.support import send
from tests.support.game import Game, establish, make_user, set_chips
from tests.support.pages import shown


def board(user=None, period="week"):
    establish(*User.objects.all())
    places = browser_of(user).get("/leaderboard/", {"period": period}).context["places"]
    return [(place, standing.user, standing.chips) for place, standing in places]


def test_a_profile_adds_up_every_hand(game):
    for play in (freeze_seat_one, chop_seat_zero, freeze_seat_one):
        play(game)
    first, second = (shown(browser_of(None).get(f"/players/{user.name.upper()}/")) for user in game.users)
    assert "Hands 3 Wins 2 (67%)" in first
    assert "Net cards a hand +14.3 Most chips won in a hand +2,900 Times chopped 1 These count" in first
    assert "a hand −14.3 Most chips won in a hand +1,500 Chops made 1 Times shut out 2 These count" in second


def test_head_to_head_reads_the_same_from_both_sides(game):
    for play in (freeze_seat_one, chop_seat_zero, freeze_seat_one):
        play(game)
    me, other = game.users
    assert browser_of(other).get(f"/players/{me.name}/").context["met"] == (3, 2, 1, 43, 0)
    assert browser_of(None).get(f"/players/{other.name}/", {"rival": me.name}).context["met"] == (
        3,
        1,
        2,
        -43,
        0,
    )
    stranger = make_user()
    assert "together" not in shown(browser_of(stranger).get(f"/players/{me.name}/"))
    assert "not played together" in shown(
        browser_of(me).get(f"/players/{me.name}/", {"rival": stranger.name})
    )
    assert "No player is called “x”" in shown(browser_of(me).get(f"/players/{me.name}/", {"rival": "x"}))


def test_an_unknown_player_gets_a_message():
    response = browser_of(None).get("/players/%00/")
    assert (response.status_code, "No player has this name" in shown(response)) == (404, True)


def test_only_public_hands_between_people_count_on_the_leaderboard(game):
    freeze_seat_one(game)
    set_chips(game.users[1], 1_000_000)
    freeze_seat_one(Game(2, private=True))
    with_bot = Game(2)
    send.add_bot(with_bot.code, with_bot.users[0].pk)
    with_bot.deal()
    while with_bot.table.phase != "waiting":
        sweep.tick(with_bot.code, SiteFacts(math.inf))
    assert Standing.objects.filter(user=with_bot.users[0], scope=Standing.EVERY).exists()
    assert board() == board(period="all") == [(1, game.users[0], 2900), (2, game.users[1], -2900)]


def test_the_week_starts_on_monday_in_vietnam(game):
    with time_machine.travel(datetime(2027, 1, 3, 16, 59, tzinfo=UTC)):
        freeze_seat_one(game)
    with time_machine.travel(datetime(2027, 1, 3, 17, 1, tzinfo=UTC)):
        chop_seat_zero(game)
        assert board() == [(1, game.users[1], 1500), (2, game.users[0], -1500)]
        assert board(period="all") == [(1, game.users[0], 1400), (2, game.users[1], -1400)]


def test_a_player_below_the_leaders_sees_their_own_place_and_the_banned_hold_none(monkeypatch):
    monkeypatch.setattr(stats_queries, "LEADERS", 1)
    for needed in ("HANDS_NEEDED", "OPPONENTS_NEEDED"):  # Nobody is provisional.
        monkeypatch.setattr(arithmetic, needed, 0)
    games = [Game(2, stake=stake) for stake in (10, 20)]
    for game in games:
        freeze_seat_one(game)
    loser, best = games[0].users[1], games[1].users[0]
    assert board(loser) == [(1, best, 580), (3, loser, -290)]
    best.is_active = False
    best.save()
    assert board(loser) == [(1, games[0].users[0], 290), (2, loser, -290)]


def test_the_audit_finds_totals_that_the_hands_do_not_give(game):
    fair_hand(game)
    assert audit.run() == []
    Standing.objects.filter(user=game.users[0], scope=Standing.RANKED).update(hands=2)
    Rivalry.objects.update(hands=5)
    assert [problem.partition(": ")[2] for problem in audit.run()] == [
        "hands is 2, but the hands give 1.",
        "hands is 5, but the hands give 1.",
    ]
