"""The back office says that a reset link works only while it does."""

import re

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from accounts.models import User
from games.features.my_data import account_closing
from tests.backoffice.test_reset_links import link_for
from tests.support.pages import PASSWORD

pytestmark = pytest.mark.sqlite


@pytest.fixture
def player(settings):
    settings.PASSWORD_HASHERS = [
        *settings.PASSWORD_HASHERS,
        "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    ]
    stored_by_1_0 = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    return User.objects.create(username="an", email="an@example.com", password=stored_by_1_0)


@pytest.fixture
def mail_link(settings, mailoutbox, player):
    def mail_link():
        settings.MAIL_CONFIGURED = True
        Client().post("/accounts/password/reset/", {"email": player.email})
        return re.search(r"/accounts/\S+", mailoutbox[-1].body)[0]

    return mail_link


def works_and_is_said_to(link, clerk, player):
    page = clerk.see("accounts_user_change", player.pk).text
    return "password1" in Client().get(link, follow=True).text, "works until" in page


@pytest.mark.parametrize(
    ("action", "whose"),
    [("set_roles", "player"), ("set_roles", "issuer"), ("ban", "issuer"), ("suspend", "issuer")],
)
def test_a_link_from_staff_is_shown_only_while_it_works(
    moderator, superuser, player, mail_link, action, whose
):
    link = link_for(moderator, player)
    assert works_and_is_said_to(link, superuser, player) == (True, True)
    pk = (player if whose == "player" else moderator.user).pk
    superuser.do(action, pk, roles=["cashier"])
    assert works_and_is_said_to(link, superuser, player) == (False, False)
    if action != "set_roles":
        superuser.do(f"un{action}", pk)
    assert works_and_is_said_to(link, superuser, player) == (False, False)
    assert works_and_is_said_to(mail_link(), superuser, player) == (True, True)


@pytest.mark.parametrize("end", ["changepassword", "a stronger hash", "closing"])
def test_a_mailed_link_is_shown_only_while_it_works(superuser, player, mail_link, end):
    link = mail_link()
    player.refresh_from_db()
    if end == "changepassword":  # as Django's command does it
        player.set_password("another password")
        player.save()
    elif end == "a stronger hash":
        assert player.check_password(PASSWORD)
    else:
        account_closing.close_account(player)
    assert works_and_is_said_to(link, superuser, player) == (False, False)
