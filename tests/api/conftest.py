import pytest
from django.core.cache import cache
from django.test import Client

from accounts.tokens import api_tokens
from tests.support.game import make_user


@pytest.fixture(autouse=True)
def fresh_limits_in_english(settings, no_worker):
    settings.LANGUAGE_CODE = "en"
    cache.clear()


class Program(Client):
    """It has a token and nothing else."""

    def __init__(self, user=None):
        self.user = user or make_user()
        self.token = api_tokens.make(self.user, "test")
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def read(self, path, **query):
        return self.get(f"/api/v1/{path}", query).json()

    def send(self, path, body=None):
        return self.post(f"/api/v1/{path}", body, "application/json")

    def pages(self, path, **query):
        page = self.read(path, **query)
        yield page["items"]
        while page["next"]:
            page = self.get(page["next"]).json()
            yield page["items"]


def refused(response):
    """Its status and its code."""
    body = response.json()
    assert list(body) == ["error", "message"] and body["message"]
    return response.status_code, body["error"]


@pytest.fixture
def program(db):
    return Program()
