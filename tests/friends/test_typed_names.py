"""A player is found by a name typed without its diacritics, and never by a guess."""

import re

import pytest

from accounts.models import User
from games.features.friends.models import Follow
from games.features.my_data import account_closing
from tests.friends.conftest import browser_of, tap
from tests.support.game import make_user


@pytest.fixture
def an():
    return make_user("An")


def followed():
    return [*Follow.objects.values_list("other__username", flat=True)]


def type_in_box(user, name):
    return browser_of(user).post("/friends/follow/", {"name": name, "typed": "on"}, follow=True)


def offered(page):
    return [relation.player.username for relation in page.context["matches"]]


@pytest.mark.parametrize("typed", ["Di Tu", " di  tu\u200b", "DÌ TƯ"])
def test_the_one_player_of_that_name_is_followed(an, typed):
    make_user("Dì Tư"), make_user("Dì Tư 2")
    assert "You follow Dì Tư." in type_in_box(an, typed).text
    assert followed() == ["Dì Tư"]


@pytest.mark.parametrize(
    ("typed", "players"), [("Binh", ["Bình", "Bính"]), ("Lan", ["Lan", "Lân"]), ("Bính", ["Bình"])]
)
def test_a_name_in_doubt_comes_back_with_the_players_to_choose_from(an, typed, players):
    for name in players:
        make_user(name)
    page = type_in_box(an, typed)
    assert (followed(), offered(page)) == ([], players)
    assert f'id="follow-name" name="name" value="{typed}"' in page.text
    assert tap(an, "follow", name=players[0]) is None
    assert followed() == players[:1]


def test_closed_and_banned_players_are_not_offered(an):
    account_closing.close_account(make_user("Bình"))
    User.objects.filter(pk=make_user("Bính").pk).update(is_active=False)
    page = type_in_box(an, "Binh")
    assert "No player is called “Binh”" in page.text
    assert (followed(), offered(page)) == ([], [])


def test_a_name_that_is_no_name_stays_text(an):
    page = type_in_box(an, "<b>%(x)s\0")
    assert "No player is called “&lt;b&gt;%(x)s”" in page.text


def test_a_rival_is_found_the_same_way(an):
    def compare(name):
        return browser_of(an).get("/players/An/", {"rival": name})

    aunt, _binh, _other = make_user("Dì Tư"), make_user("Bình"), make_user("Bính")
    assert compare("Di Tu").context["rival"] == aunt
    in_doubt = compare("Binh")
    assert "rival" not in in_doubt.context
    assert re.findall(r'href="\?rival=.*?<bdi>(.*?)<', in_doubt.text) == ["Bình", "Bính"]
