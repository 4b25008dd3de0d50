import pytest
from django.core.cache import cache

from accounts.models import User


@pytest.fixture(autouse=True)
def fresh_limits_in_english(db, settings):
    settings.LANGUAGE_CODE = "en"
    settings.WELCOME_CHIPS = 50_000
    cache.clear()


def come_in(client, name="Lan", **fields):
    return client.post("/accounts/guest/", {"username": name, **fields})


def user_of(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


@pytest.fixture
def guest(client):
    come_in(client)
    return user_of(client)
