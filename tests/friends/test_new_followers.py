from importlib import import_module

import pytest
from django.db import connection

from accounts import players
from accounts.models import User
from games.features.friends import blocking, following, new_followers
from games.features.friends.models import FirstFollow, Follow
from games.features.my_data import account_closing
from tests.friends.conftest import browser_of, tap
from tests.support.game import make_guest, make_user
from tests.support.pages import shown

NOTICE = "/friends/parts/followers/"


def news(user):
    """How many are new. The socket, the notice and the mark on the tab must agree."""
    frame, client = new_followers.by_player([user.pk]).get(user.pk), browser_of(user)
    assert client.get(NOTICE).status_code == (200 if frame else 204)
    assert ('aria-label="Something new">' in client.get("/events/").text) == bool(frame)
    return frame.new if frame else 0


def test_a_new_follower_is_news_until_followed_back_and_then_hears_of_their_new_friend():
    an, binh = make_guest("An"), make_user("Bình")
    following.follow(binh, an)
    assert news(an) == 1 and "Bình now follows you Follow back" in shown(browser_of(an).get(NOTICE))
    assert tap(an, "follow", name="Bình") is None
    assert (news(an), news(binh)) == (0, 1)
    told = shown(browser_of(binh).get(NOTICE))
    assert "An followed you back" in told and "Follow back" not in told


def test_following_again_is_not_news_again():
    an, binh = make_user(), make_user()
    for change, new in ((following.follow, 1), (following.unfollow, 0), (following.follow, 1)):
        change(binh, an)
        assert news(an) == new
    assert tap(an, "heard", latest=new_followers.of(an.pk).latest) is None
    following.unfollow(binh, an)
    following.follow(binh, an)
    assert news(an) == 0


def test_a_follower_from_before_the_upgrade_is_never_news():
    an, binh = make_user(), make_user()
    Follow.objects.create(user=binh, other=an)
    with connection.cursor() as cursor:
        cursor.execute(import_module("games.migrations.0037_first_follows").Migration.operations[-1].sql)
    assert news(an) == 0
    following.unfollow(binh, an)
    following.follow(binh, an)
    assert news(an) == 0


def test_several_followers_share_one_notice_and_closing_it_spares_a_later_one():
    an = make_user()
    for name in ("Một", "Hai", "Ba"):
        following.follow(make_user(name), an)
    assert "Ba and 2 others now follow you" in shown(browser_of(an).get(NOTICE))
    latest = new_followers.of(an.pk).latest
    following.follow(make_user("Bốn"), an)
    assert tap(an, "heard", latest="soon") == "bad_message"
    tap(make_user(), "heard", latest=latest)
    assert news(an) == 4
    tap(an, "heard", latest=latest)
    assert news(an) == 1


@pytest.mark.parametrize("path", ["/community/", "/friends/?list=followers"])
def test_a_page_that_shows_the_new_follower_ends_the_news(path):
    an = make_user()
    following.follow(make_user("Bình"), an)
    browser_of(an).head(path)
    assert news(an) == 1
    assert "Follow back" in shown(browser_of(an).get(path))
    assert news(an) == 0


def flag(name, value):
    return lambda user, follower: User.objects.filter(pk=follower.pk).update(**{name: value})


SILENCES = {
    "blocked": (blocking.block, blocking.unblock),
    "muted": (flag("is_muted", True), flag("is_muted", False)),
    "suspended": (flag("is_suspended", True), flag("is_suspended", False)),
}


@pytest.mark.parametrize("why", SILENCES)
def test_a_silenced_player_is_no_news_whether_they_followed_before_or_after(why):
    (silence, lift), an, before, after = SILENCES[why], make_user(), make_user(), make_user()
    following.follow(before, an)
    silence(an, before)
    silence(an, after)
    following.follow(after, an)
    assert news(an) == 0
    lift(an, after)
    assert news(an) == 0


def test_a_banned_or_closed_follower_is_no_news():
    an, banned, closed = make_user(), make_user(), make_user()
    following.follow(banned, an)
    following.follow(closed, an)
    players.set_banned(banned, True)
    account_closing.close_account(closed)
    assert news(an) == 0 and FirstFollow.objects.get().user == banned


def test_one_player_is_news_to_only_so_many_a_day(monkeypatch, traveller):
    monkeypatch.setattr(new_followers, "MOST_TOLD_A_DAY", 1)
    an, others = make_user(), [make_user() for _ in range(3)]
    for other, wait in zip(others, (0, 0, 24 * 3600), strict=True):
        traveller.shift(wait)
        following.follow(an, other)
        assert following.followers(other.pk).exists()
    assert list(map(news, others)) == [1, 0, 1]


def test_the_download_has_new_and_past_followers_and_betrays_no_block():
    an, binh, cuc, dung = map(make_user, ("An", "Bình", "Cúc", "Dũng"))
    blocking.block(dung, an)
    for user, other in ((binh, an), (cuc, an), (an, dung)):
        following.follow(user, other)
    following.unfollow(cuc, an)
    following.unfollow(an, dung)

    def rows(user):
        lines = b"".join(browser_of(user).get("/my-data/friends.csv")).decode().splitlines()
        return {line.split(",", 1)[1] for line in lines[1:]}

    assert rows(an) == {
        "Followers,Bình",
        "New follower,Bình",
        "Former follower,Cúc",
        "Followed in the past,Dũng",
    }
    assert rows(dung) == {"Blocked,An"}
