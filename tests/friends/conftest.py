"""Friends and their browsers, while time stands still."""

import time
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from django.test import Client

from games.features.friends import following
from games.plumbing import pulses
from tests.support.game import make_user


@pytest.fixture(autouse=True)
def traveller(db):
    cache.clear()  # Taps are counted there, by user ids that tests reuse.
    with time_machine.travel(datetime(2027, 1, 4, 3, tzinfo=UTC), tick=False) as traveller:
        yield traveller


def friend_of(user, name=None, **options):
    friend = make_user(name, **options)
    following.follow(user, friend)
    following.follow(friend, user)
    return friend


def browser_of(user):
    client = Client()
    client.force_login(user)
    client.cookies["django_language"] = "en"
    return client


def tap(user, change, **fields):
    """As a page's script does. Returns the refusal's code, or None."""
    answer = browser_of(user).post(f"/friends/{change}/", fields, headers={"Accept": "application/json"})
    return answer.json().get("error")


def pulse(server):
    pulses.web_pulse(server, time.time(), 0, 0, 0, 0)
