import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import players
from accounts.models import User
from games.features.friends import blocking, following, friend_queries, invitations, online_status
from games.features.friends.models import (
    Block,
    FirstFollow,
    Follow,
    FriendInvitation,
    HiddenPresence,
    Presence,
)
from games.features.my_data import account_closing
from tests.friends.conftest import browser_of, friend_of, pulse, tap
from tests.support.contest import Contest
from tests.support.game import Game, make_guest, make_user, open_table
from tests.support.pages import shown


def names(user, name, before=None):
    return [row.player.name for row in friend_queries.page(user, name, before).rows]


def test_a_follow_is_made_once_from_the_profile_and_can_be_taken_back():
    an, binh = make_user("An"), make_guest("Bình")
    client = browser_of(an)
    assert "/friends/follow/" in client.get("/players/Bình/").text
    assert "/friends/follow/" not in client.get("/players/An/").text
    for _ in range(2):
        answer = client.post(
            "/friends/follow/", {"name": "bình"}, headers={"Referer": "https://elsewhere.test/"}
        )
    assert answer.url == "/friends/"
    assert (names(an, "following"), names(binh, "followers")) == (["Bình"], ["An"])
    assert "Follow back" in shown(browser_of(binh).get("/players/An/"))
    assert tap(an, "unfollow", name="Bình") is None
    assert names(binh, "followers") == []


def test_what_cannot_be_followed_or_blocked_is_refused(monkeypatch, client, settings):
    an = make_user("An")
    players.set_banned(make_user("Cúc"), True)
    assert [tap(an, "follow", name=name) for name in ("An", "Cúc", "\0", "")] == [
        *["cannot_follow"] * 2,
        *["no_such_player"] * 2,
    ]
    assert tap(an, "block", name="An") == "cannot_block"
    assert client.post("/friends/follow/", {"name": "An"}).url.startswith("/accounts/login/")
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    monkeypatch.setattr(blocking, "MOST_BLOCKED", 1)
    for change in ("follow", "block"):
        first, second = make_user().name, make_user().name
        assert [tap(an, change, name=name) for name in (first, first, second)] == [None, None, "too_many"]
    settings.ACCOUNT_RATE_LIMITS = {"friends": "1/d/user"}
    fresh = make_user()
    assert [tap(fresh, "unfollow", name="An") for _ in range(2)] == [None, "rate_limited"]


def test_a_long_list_comes_in_pages(monkeypatch):
    monkeypatch.setattr(friend_queries, "PAGE_SIZE", 2)
    an = make_user()
    for name in ("Một", "Hai", "Bốn"):
        friend_of(an, name)
    for name in ("following", "followers"):
        older = friend_queries.page(an, name).older
        assert (names(an, name), names(an, name, older)) == (["Bốn", "Hai"], ["Một"])
        assert friend_queries.page(an, name, older).older is None
    assert browser_of(an).get("/friends/?list=x&before=" + "9" * 30).status_code == 200


def test_the_pages_make_as_many_queries_for_many_friends_as_for_one_and_read_no_hands():
    contest = Contest(0)
    an, event = contest.organiser, contest.event.code
    table = open_table(an, stake=0, size=4)
    client = browser_of(an)
    paths = [f"/friends/?list={name}" for name in friend_queries.LISTS] + ["/friends/parts/invitation/"]
    paths += [f"/friends/parts/invitees/?{query}" for query in ("", f"table={table.code}", f"event={event}")]

    def grow():
        friend = friend_of(an)
        online_status.record("web", set(User.objects.values_list("pk", flat=True)))
        invitations.send(an, friend, table)
        invitations.send(friend, an, open_table(friend, stake=0, size=4))
        blocking.block(an, make_user())

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        assert not [query for query in made if re.search("games_(hand|participant)", query["sql"])]
        return len(made)

    pulse("web")
    grow()
    client.get("/friends/")
    for_one = list(map(queries, paths))
    for _ in range(3):
        grow()
    assert list(map(queries, paths)) == for_one


def test_a_player_downloads_their_friends_but_not_who_blocks_them_and_staff_see_the_counts():
    game = Game(1)
    an = game.users[0]
    invitations.send(an, friend_of(an, "Bình"), game.table)
    blocking.block(an, make_user("Cúc"))
    blocking.block(make_user("Dũng"), an)
    online_status.set_hidden(an, True)
    text = b"".join(browser_of(an).get("/my-data/friends.csv")).decode()
    assert {tuple(line.split(",")[1:]) for line in text.splitlines()[1:]} == {
        *[(kind, "Bình") for kind in ("Following", "Followers", "New follower", "Invitation sent")],
        ("Blocked", "Cúc"),
        ("Hides being online", an.name),
    }
    office = browser_of(User.objects.create_superuser("Sếp"))
    page = shown(office.get(reverse("admin:accounts_user_change", args=[an.pk])))
    assert "Follows 1, followed by 1 · Hides being online" in page and "Blocks 1, blocked by 1" in page


def test_closing_an_account_forgets_all_of_it():
    an = make_user()
    binh = friend_of(an)
    invitations.send(binh, an, open_table(binh, stake=0, size=4))
    blocking.block(an, make_user())
    blocking.block(make_user(), an)
    online_status.record("web", {an.pk})
    online_status.set_hidden(an, True)
    models = (Follow, FirstFollow, Block, FriendInvitation, Presence, HiddenPresence)
    assert all(model.objects.exists() for model in models)
    account_closing.close_account(an)
    assert not any(model.objects.exists() for model in models)
