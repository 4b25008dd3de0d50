import pytest
from django.core.cache import cache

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
