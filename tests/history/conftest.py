import pytest
from django.core.cache import cache
from django.test import Client

from tests.support.game import CHOPPING, FOUR_PAIRS, RUN, Game


@pytest.fixture(autouse=True)
def in_english(db, settings):
    settings.LANGUAGE_CODE = "en"
    cache.clear()


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def freeze_seat_one(game):
    """Seat 0 wins 29 cards: cóng and a black 2. Returns the hand's id."""
    game.deal()
    game.acts(RUN, *["pass"] * (len(game.users) - 1), "2S", *["pass"] * (len(game.users) - 1), "3H")
    game.settle()
    return game.hand["id"]


def chop_seat_zero(game):
    """At a table of two, seat 1 chops seat 0's black 2 and wins."""
    game.deal(CHOPPING)
    game.acts("2S", FOUR_PAIRS, "pass", "10C JC QC KC", "pass", "3H")
    game.settle()
    return game.hand["id"]


def fair_hand(game):
    game.deal(None)
    game.play_out()
    game.settle()
    return game.hand["id"]


@pytest.fixture
def game():
    return Game(2, house_rules={"instant_wins": "off"})
