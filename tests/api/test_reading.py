"""Hands, players, leaderboards and events."""

import unicodedata

import pytest

from accounts.models import User
from games import rules
from games.features.events import organising
from games.features.my_data import account_closing
from games.models import Hand
from tests.api.conftest import Program, refused
from tests.daily.tries import TO_MIDNIGHT, Try, fix_seed, seed
from tests.support.contest import Contest
from tests.support.game import Game, establish, make_guest, make_program, make_user
from tests.support.still_time import traveller  # noqa: F401

pytestmark = pytest.mark.django_db


def test_my_hands_come_newest_first_and_each_has_its_record(program, client):
    game = Game(users=[program.user, make_user("Bình")])
    played = [game.quick_hand(winner) for winner in (0, 1, 0)]
    pages = list(program.pages("hands", limit=2))
    assert [[hand["id"] for hand in page] for page in pages] == [played[:0:-1], played[:1]]
    last, record = pages[0][0], program.read(f"hands/{played[-1]}")
    assert last["opponents"] == [{"name": "Bình", "bot": False, "seat": 1, "level": None}]
    assert (last["number"], last["outcome"], last["balance"]) == (3, "won", game.balances()[0])
    assert last["chips"] == 100 * last["net"] == 100 * rules.referee(record)["net"][0]
    assert record == client.get(f"/hands/{played[-1]}.json").json()
    assert Program().read("hands") == {"items": [], "next": None}


def test_no_token_opens_a_live_hand_and_staffs_opens_no_private_one(program, client):
    admin = Program(User.objects.create_superuser("chủ"))
    game = Game(users=[program.user, make_user()], private=True)
    path = f"/api/v1/hands/{(hand_id := game.quick_hand())}"
    assert program.get(path).status_code == 200
    client.force_login(admin.user)
    assert client.get(f"/hands/{hand_id}.json").status_code == 200
    assert refused(admin.get(path)) == (403, "private")
    assert User.objects.get(pk=admin.user.pk).is_superuser
    Hand.objects.update(shared=True)
    assert admin.get(path).status_code == 200
    game.deal()
    assert {refused(one.get(f"/api/v1/hands/{game.hand['id']}")) for one in (program, admin)} == {
        (403, "hand_in_play")
    }


@pytest.mark.sqlite
def test_only_a_player_of_a_private_hand_shares_it(program, client):
    hand_id = Game(users=[program.user, make_user()], private=True).quick_hand()
    path, stranger = f"hands/{hand_id}/share", Program()
    assert refused(stranger.send(path)) == (403, "private")
    assert client.get(f"/hands/{hand_id}/").status_code == 403
    assert client.get(program.send(path).json()["url"]).status_code == 200
    assert refused(stranger.send(path)) == (409, "not_a_player")


def test_the_daily_deal_keeps_its_secrets(traveller):  # noqa: F811
    fix_seed(seed(1))
    mine, other = Program(), Program()
    attempt = Try(mine.user).play(1)
    [hand] = mine.read("hands")["items"]
    assert [one["bot"] for one in hand["opponents"]] == [True] * 3
    path = f"hands/{hand['id']}"
    assert mine.read(path)["error"] == "sealed"
    attempt.play(4)
    assert mine.read(path)["fairness"]["server_seed"] is None and other.read(path)["error"] == "sealed"
    own = {"name": mine.user.name, "bot": False, "place": 1, "score": attempt.row.net}
    assert mine.read("leaderboards/daily") == {"items": [own], "you": own, "next": None}
    traveller.shift(TO_MIDNIGHT)
    assert other.read(path)["fairness"]["server_seed"] == seed(1)


def test_a_profile_opens_by_any_spelling_until_the_account_is_closed(program):
    user = make_user("Thúy Hòa")
    Game(users=[user, make_user()]).quick_hand()
    found = program.read(f"players/{unicodedata.normalize('NFD', 'thuý hoà')}")
    assert (found["name"], found["bot"], found["guest"]) == ("Thúy Hòa", False, False)
    assert (found["totals"]["hands"], found["totals"]["wins"], found["rating"]["provisional"]) == (1, 1, True)
    assert program.read(f"players/{make_guest().name}")["rating"] is None
    account_closing.close_account(user)
    assert {program.read(f"players/{name}")["error"] for name in ("Thúy Hòa", f"%23{user.pk}")} == {
        "no_such_player"
    }


def test_a_bot_account_is_marked_wherever_it_is_named(program):
    robo, contest = Program(make_program("Robo")), Contest(0, programs=True)
    assert robo.send(f"events/{contest.event.code}/join").json()["programs"]
    Game(users=[program.user, robo.user], programs=True).quick_hand()
    [hand], [table] = program.read("hands")["items"], program.read("lobby")["items"]
    [entrant] = program.read(f"events/{contest.event.code}/standings")["items"]
    profile = program.read("players/robo")
    assert {(one["name"], one["bot"]) for one in (robo.read("me"), profile, entrant, *hand["opponents"])} == {
        ("Robo", True)
    }
    assert (table["program_names"], program.read(f"hands/{hand['id']}")["programs"]) == (["Robo"], [1])
    assert profile["rating"] is None


def test_the_leaderboards_are_the_pages(program, client):
    game = Game(users=[make_user(), program.user])
    game.quick_hand()
    assert program.read("leaderboards/rating") == {"items": [], "you": None, "next": None}
    establish(*game.users)
    for board, figure in [("rating", "shown"), ("week", "board_chips"), ("all", "board_chips")]:
        on_the_page = [
            {"name": row.user.name, "bot": False, "place": place, "score": getattr(row, figure)}
            for place, row in client.get("/leaderboard/", {"period": board}).context["places"]
        ]
        assert list(program.pages(f"leaderboards/{board}", limit=1)) == [on_the_page[:1], on_the_page[1:]]
        assert program.read(f"leaderboards/{board}", limit=1)["you"] == on_the_page[1]


def test_a_program_finds_an_event_enters_and_is_told_its_table(program):
    contest, unlisted = Contest(3, listed=True), Contest(0).event
    code = contest.event.code
    [listed] = program.read("events")["items"]
    assert (listed["code"], listed["people"], listed["takes_entries"]) == (code, 3, True)
    assert program.read(f"events/{code.lower()}")["you"] == {"status": None, "table": None}
    for entered in (code, code, unlisted.code):
        assert program.send(f"events/{entered}/join").json()["you"] == {"status": "in", "table": None}
    mine = program.pages("events", mine="true", limit=1)
    assert [(one["code"], one["people"]) for [one] in mine] == [(code, 4), (unlisted.code, 1)]
    assert program.send(f"events/{unlisted.code}/withdraw").json()["you"]["status"] is None

    contest.users.append(program.user)
    contest.start()
    assert program.read(f"events/{code}")["you"]["table"] == contest.game_of(program.user).code
    contest.play_round()
    standings = [one for page in program.pages(f"events/{code}/standings", limit=3) for one in page]
    assert {one["name"] for one in standings} == {user.name for user in contest.users}
    assert standings[0]["place"] == 1 and standings[0]["net"] > 0 == sum(one["net"] for one in standings)
    contest.order(organising.end)
    assert refused(Program().send(f"events/{code}/join")) == (409, "event_closed")
