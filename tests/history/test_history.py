import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.features.history import played_hands, wallet_chart
from games.models import Participant
from games.store import operator_actions
from tests.history.conftest import browser_of, chop_seat_zero, fair_hand, freeze_seat_one
from tests.support import send
from tests.support.game import PLAIN, Game, make_user
from tests.support.pages import shown


def listed(user, **query):
    return [row.player.hand_id for row in browser_of(user).get("/history/", query).context["page"].rows]


def test_hands_are_listed_newest_first_with_opponents_stake_outcome_and_chips(game):
    first, second = freeze_seat_one(game), chop_seat_zero(game)
    me, other = game.users
    assert listed(me) == [second, first]
    page = shown(browser_of(me).get("/history/"))
    assert f"Lost {other.name} −1,500" in page
    assert f"Won {other.name} +2,900" in page
    assert re.search(r"100 a card Shut out: (\w+) paid Stuck with 2s or bombs: \1 paid", page)


def test_a_hand_in_play_and_other_peoples_hands_are_not_listed(game):
    freeze_seat_one(Game(2))
    game.deal()
    assert listed(game.users[0]) == []


def test_each_filter_narrows_the_list(game):
    me, other = game.users
    with time_machine.travel(datetime(2027, 1, 4, 16, 59, tzinfo=UTC)):  # 23:59 in Vietnam
        frozen = freeze_seat_one(game)
    with time_machine.travel(datetime(2027, 1, 4, 17, 1, tzinfo=UTC)):
        chopped = chop_seat_zero(game)
    send.leave(game.code, other.pk)
    game.users[1] = make_user("Bình Đặng")
    send.sit(game.code, game.users[1].pk)
    operator_actions.change_table(game.code, stake=1000, size=4, turn_seconds=30, reason="")
    game.deal()
    game.acts("2S", "pass", "4S 5S 6S 7S 8S 9S 10S JS QS KS", "pass", "3H", "4C", "pass", "3C")
    game.acts("pass", "5H 6C 7C 8C 9C 10C JC QC KC", "pass", "4H", "pass", "2C")
    game.settle()
    dear = game.hand["id"]

    assert listed(me, first_day="2027-01-04", last_day="2027-01-04") == [frozen]
    assert listed(me, first_day="2027-01-05", last_day="2027-01-05") == [chopped]
    assert listed(me, opponent=" bình đặng ") == listed(me, stake="1k") == [dear]
    assert listed(me, outcome="won") == listed(me, event="frozen") == listed(me, event="rotten") == [frozen]
    assert listed(me, outcome="lost") == [dear, chopped]
    assert listed(me, outcome="lost", stake="100") == listed(other, event="chop") == [chopped]
    assert listed(me, event="instant_win") == listed(me, event="three_of_spades") == []


def test_an_opponent_is_found_by_part_of_the_name_without_accents_and_so_are_bots():
    me, hands = make_user("Cường Em"), {}
    make_user("Văn")  # a stranger
    for name in ("Đặng Văn Cường", "Thúy Hòa", "Hòa", "Tèo"):
        game = Game(users=[me, make_user(name)])
        hands[name] = freeze_seat_one(game)
        send.leave(game.code, me.pk)
    Participant.objects.filter(hand=hands["Tèo"], seat=1).update(user=None, bot="easy")

    for typed, name in [
        *((typed, "Đặng Văn Cường") for typed in ("Cường", "dang van cuong", "Văn")),
        *((typed, "Tèo") for typed in ("teo", "Tèo [bot]", "Tèo (máy)", "Tèo (bot)", "BOT", "máy")),
        ("thuý hoà", "Thúy Hòa"),
        ("hoà", "Hòa"),
    ]:
        assert listed(me, opponent=typed) == [hands[name]], typed
    assert listed(me, opponent="hoa") == [hands["Hòa"], hands["Thúy Hòa"]]
    assert listed(me, opponent="Bin") == []


def test_an_instant_win_and_the_three_of_spades_are_events_for_both_sides():
    game = Game(2)
    game.deal()
    operator_actions.void_hand(game.code, game.hand["id"], actor_id=None, reason="")
    game.deal(["3S 3C 3D 3H 4S 6S 8S 10S QS AS 5D 7D 9D", "4C 5C 6C 7C 8C 9C 10C JC QC KC 2C 4H 5H"])
    game.settle()
    instant = game.hand["id"]
    game.deal(["3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 2S 2H", PLAIN[1]])
    game.acts("4S", "5H", "2S", "pass", "5S 6S 7S 8S 9S 10S JS QS KS", "pass", "2H", "pass", "3S")
    game.settle()
    for user in game.users:
        assert listed(user, event="instant_win") == [instant]
        assert listed(user, event="three_of_spades") == [game.hand["id"]]
        assert len(listed(user, outcome="voided")) == 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"first_day": "31/02/2027"}, "year-month-day"),
        ({"last_day": "0001-01-01"}, "year-month-day"),
        ({"first_day": "2027-02-01", "last_day": "2027-01-01"}, "after the last day"),
        ({"opponent": "<b>nobody"}, "No player is called “<b>nobody”"),
        ({"opponent": "a\0b"}, "Null characters"),
        ({"stake": "1.5"}, "Chips are whole"),
        ({"stake": "9" * 25}, "from 0 to 1,000,000"),
        ({"outcome": "drawn"}, "“drawn” is not one of the choices"),
        ({"event": "x"}, "“x” is not one of the choices"),
        ({"before": "x"}, "no such page"),
        ({"after": "9" * 30}, "no such page"),
    ],
)
def test_a_bad_filter_gets_a_message(query, message):
    response = browser_of(make_user()).get("/history/", query)
    assert response.status_code == 200
    assert message in shown(response)
    assert "<b>nobody" not in response.text


def test_pages_run_to_the_oldest_hand_and_back(game, monkeypatch):
    monkeypatch.setattr(played_hands, "PAGE_SIZE", 2)
    hands = [freeze_seat_one(game) for _ in range(5)][::-1]
    me = game.users[0]

    def page(**cursor):
        found = played_hands.page(played_hands.hands_of(me), **cursor)
        return [row.player.hand_id for row in found.rows], found.older, found.newer

    assert page() == (hands[:2], 4, None)
    assert page(before=4) == (hands[2:4], 2, 3)
    assert page(before=2) == (hands[4:], None, 1)
    assert page(after=0) == (hands[3:], None, 2)
    assert page(after=3) == (hands[:2], 4, None)
    assert "?outcome=won&amp;before=4" in browser_of(me).get("/history/", {"outcome": "won"}).text


def test_the_chart_runs_from_before_the_first_hand_and_samples_a_long_history(game, monkeypatch):
    hands = played_hands.hands_of(game.users[0])
    assert wallet_chart.of(hands) is None
    for play in (freeze_seat_one, chop_seat_zero, freeze_seat_one):
        play(game)
    assert wallet_chart.of(hands).values == [50_000, 52_900, 51_400, 54_300]
    monkeypatch.setattr(wallet_chart, "MOST_POINTS", 2)
    assert wallet_chart.of(hands).points == "0,200 500,65 1000,0"


@pytest.mark.sqlite
def test_each_page_makes_the_same_queries_however_many_hands_there_are():
    game = Game(4, house_rules={"instant_wins": "off"})
    client = browser_of(game.users[0])

    def queries(hand_id):
        counts = {}
        for path in (
            "/me/",
            "/history/",
            "/wallet/",
            "/leaderboard/",
            f"/players/{game.users[1].name}/",
            None,
        ):
            with CaptureQueriesContext(connection) as made:
                assert client.get(path or f"/hands/{hand_id}/").status_code == 200
            counts[path] = len(made)
        return counts

    game.quick_hand(winner=1)  # A profile with milestones makes one more query than one without.
    first = queries(fair_hand(game))
    for _ in range(3):
        fair_hand(Game(3, house_rules={"instant_wins": "off"}))
        last = fair_hand(game)
    assert queries(last) == first
    assert max(first.values()) <= 16
