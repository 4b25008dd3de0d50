import secrets
from uuid import uuid4

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.support.game import Game


class Clerk(Client):
    """A signed-in member of staff: "superuser", a role, or None for staff with no role."""

    def __init__(self, role):
        super().__init__()
        name = f"{role}-{secrets.token_hex(2)}"
        self.user = User.objects.create_user(name, is_staff=True, is_superuser=role == "superuser")
        self.user.groups.set(Group.objects.filter(name=role))
        self.force_login(self.user)

    def see(self, name, *args, **query):
        return self.get(url(name, *args), query)

    def send(self, name, /, *args, **fields):
        return self.post(url(name, *args), {"token": uuid4(), "reason": "lý do", **fields})

    def do(self, name, /, *args, **fields):
        response = self.send(name, *args, **fields)
        assert response.status_code == 302, errors(response)
        return response

    def move(self, name, players, amount, **fields):
        """Previews a grant or a deduction, then confirms it."""
        fields = {"players": "\n".join(map(str, players)), "amount": amount, "token": uuid4(), **fields}
        return self.send(name, confirm=self.send(name, **fields).context["confirmation"], **fields)

    def listed(self, model, **query):
        return list(self.see(f"{model}_changelist", **query).context["cl"].result_list)


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


def errors(response):
    return " ".join(text for texts in response.context["form"].errors.values() for text in texts)


def with_two_factor(user):
    RecoveryCodes.activate(user)
    TOTP.activate(user, generate_totp_secret())
    return user


def live_game(count=2, **terms):
    """A fairly dealt hand in play, which the audit accepts."""
    game = Game(count, house_rules={"instant_wins": "off"}, **terms)
    game.deal(None)
    return game


def finished_game(count=2, **terms):
    game = live_game(count, **terms)
    game.play_out()
    game.settle()
    return game


@pytest.fixture(autouse=True)
def in_english(db, settings):
    settings.LANGUAGE_CODE = "en"
    settings.WELCOME_CHIPS = 50_000
    cache.clear()


@pytest.fixture
def cashier():
    return Clerk("cashier")


@pytest.fixture
def moderator():
    return Clerk("moderator")


@pytest.fixture
def support():
    return Clerk("support")


@pytest.fixture
def superuser():
    return Clerk("superuser")
