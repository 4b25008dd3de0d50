import pytest
from django.core.cache import cache

from accounts.models import User
from accounts.players import create_player

PASSWORD = "heo đỏ tứ quý"


@pytest.fixture(autouse=True)
def fresh_limits_in_english(settings):
    settings.LANGUAGE_CODE = "en"
    cache.clear()


def sign_up(client, username, **fields):
    return client.post("/accounts/signup/", {"username": username, "password1": PASSWORD, **fields})


def sign_in(client, login, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": login, "password": password}, **extra)


def signed_in_as(client):
    return int(client.session.get("_auth_user_id", 0))


def namesakes(first_password=None, second_password=None):
    """Thúy Hòa and Thuý Hoà, as a database from release 1.0 may hold them."""
    first, second = create_player("Thúy Hòa", first_password), create_player("x", second_password)
    same = {"username_key": first.username_key, "search_name": first.search_name}
    User.objects.filter(pk=second.pk).update(username="Thuý Hoà", namesake_number=1, **same)
    return first, User.objects.get(pk=second.pk)
