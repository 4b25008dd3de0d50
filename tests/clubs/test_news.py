"""What members hear of their club's tables."""

import pytest

from games.features.clubs import news
from games.features.friends import blocking
from tests.support import send
from tests.support.circle import Browser, Circle
from tests.support.game import Game, make_user
from tests.support.pages import shown

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_worker")]


def called(users):
    found = news.for_users([user.pk for user in users])
    return [user for user in users if any(club.alone_at for club in found[user.pk])]


def test_those_who_are_free_and_want_to_hear_of_a_member_who_sits_alone():
    circle = Circle(6)
    waiter, idle, with_bots, in_company, deaf, blocker, blocked = circle.users
    send.add_bot(Game(users=[with_bots]).code, with_bots.pk)
    Game(users=[in_company, make_user()])
    circle.post(deaf, "notices/", notices="off")
    blocking.block(blocker, waiter)
    blocking.block(waiter, blocked)
    game = circle.game(1)
    assert called([*circle.users, make_user()]) == [idle, with_bots]
    notice = f"/clubs/parts/notice/?table={game.code}"
    assert f"{waiter.name} is waiting for company" in shown(Browser(idle).get(notice))
    assert "Change tables" in shown(Browser(with_bots).get(notice))
    assert shown(Browser(make_user()).get(notice)) == ""
    game.online()
    assert called(circle.users) == []
    circle.play(idle)
    game.online(0)
    assert called(circle.users) == []


def test_the_clubs_page_shows_who_waits_in_line():
    circle = Circle(users=[make_user(name) for name in ("an", "bình", "cúc", "đào")], size=2)
    circle.play(circle.users[2], table=circle.game().code)
    assert "In line: cúc" in shown(Browser(circle.users[3]).get(f"{circle.url}tables/"))


def test_more_clubs_and_members_take_no_more_queries(django_assert_num_queries):
    circles = [Circle(2) for _ in range(3)]
    for circle in circles:
        circle.game(1)
    with django_assert_num_queries(5):
        found = news.for_users([user.pk for circle in circles for user in circle.users])
    assert sum(bool(club.alone_at) for clubs in found.values() for club in clubs) == 6
