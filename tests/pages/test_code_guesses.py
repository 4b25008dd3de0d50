"""An address may try only so many codes, and past that a right one looks like a wrong one."""

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.tokens import limits
from tests.support.circle import Circle
from tests.support.contest import Contest
from tests.support.game import Game, make_user

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


@pytest.fixture
def game(monkeypatch, no_worker):
    cache.clear()
    monkeypatch.setattr(limits, "CODES", 4)
    yield Game(1, private=True)
    cache.clear()


def guess(client, times, address="/tables/{}/"):
    return [client.get(address.format(f"22222{number}")).status_code for number in range(times)]


@pytest.mark.parametrize("address", ["/tables/{}/", "/tables/{}/join/", "/join/?code={}", "/clubs/{}/"])
def test_past_the_bound_even_a_right_code_is_refused_but_only_at_that_address(client, game, address):
    assert [status == 429 for status in guess(client, 5, address)] == [False] * 4 + [True]
    assert client.get(f"/tables/{game.code}/").status_code == 429
    assert client.get(f"/join/?code={game.code}").status_code == 429
    assert Client(REMOTE_ADDR="127.0.0.2").get(f"/tables/{game.code}/").status_code == 200


def test_a_class_that_opens_one_link_has_tried_one_code(client, game):
    assert {Client().get(f"/tables/{game.code}/").status_code for _ in range(6)} == {200}
    assert guess(client, 4) == [404, 404, 404, 429]
    assert client.get(f"/tables/{game.code}/").status_code == 200


def test_a_neighbours_guesses_keep_nobody_from_their_own_table(client, game):
    guess(Client(), 5)
    friend = Client()
    friend.force_login(make_user())
    assert friend.get(f"/tables/{game.code}/").status_code == 429
    client.force_login(game.users[0])
    assert client.get(f"/tables/{game.code}/").status_code == 200
    assert (
        friend.get(f"/tables/{game.code}/").status_code == 200
    )  # The host has now tried that code for both.


def test_nor_from_their_own_club_or_event(client, game):
    circle, contest = Circle(0), Contest(0)
    member = contest.enter(circle.users[0])
    guess(Client(), 5)
    for user, status in ((make_user(), 429), (member, 200)):
        client.force_login(user)
        for path in (circle.url, f"/events/{contest.event.code}/"):
            assert client.get(path).status_code == status


def test_a_text_that_stands_for_several_codes_counts_for_more(client, game):
    assert client.get("/tables/ẠUVGC/").status_code == 404
    assert guess(client, 3) == [404, 404, 429]
