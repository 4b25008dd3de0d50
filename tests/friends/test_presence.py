from accounts import players
from games.features.friends import blocking, following, online_status
from games.features.friends.models import Presence
from games.plumbing import pulses
from tests.friends.conftest import browser_of, friend_of, pulse, tap
from tests.support.game import make_user
from tests.support.pages import shown


def seen_by(user):
    return online_status.online_friends([user.pk]).get(user.pk, [])


def test_a_friend_is_online_while_any_living_process_has_them(traveller, django_assert_num_queries):
    an = make_user()
    binh, cuc = friend_of(an, "Bình"), friend_of(an, "Cúc")
    for server, here in (("one", {binh.pk, cuc.pk}), ("two", {binh.pk})):
        pulse(server)
        online_status.record(server, here)
    assert seen_by(an) == ["Bình", "Cúc"]
    with django_assert_num_queries(1):  # a read
        online_status.record("two", {binh.pk})

    traveller.shift(pulses.GONE_SECONDS + 1)  # "one" was killed
    pulse("two")
    assert seen_by(an) == ["Bình"]
    online_status.record("two", set())
    assert seen_by(an) == [] and not Presence.objects.exists()


def test_only_friends_who_neither_hide_nor_are_banned_are_shown():
    an = make_user("An")
    others = [friend_of(an, name) for name in ("Bình", "Cúc", "Dũng", "Giang", "Hạnh", "Khoa")]
    _binh, hiding, banned, blocker, only_followed, only_follower = others
    pulse("web")
    online_status.record("web", {user.pk for user in (an, *others)})
    tap(hiding, "hide", hidden="on")
    players.set_banned(banned, True)
    blocking.block(blocker, an)
    following.unfollow(only_followed, an)
    following.unfollow(an, only_follower)
    assert (seen_by(an), seen_by(hiding), seen_by(blocker)) == (["Bình"], ["An"], [])
    assert shown(browser_of(an).get("/friends/parts/invitees/")) == "Friends 1 online Bình Online Invite Cúc"
    assert shown(browser_of(an).get("/friends/")).count("Online") == 1
    tap(hiding, "hide")
    assert seen_by(an) == ["Bình", "Cúc"]
