"""Resetting a password by mail, through a real SMTP server."""

import re

import pytest
from django.db import connection
from django.test import Client

from accounts import players
from accounts.models import User
from accounts.passwords import reset_links
from tests.accounts.conftest import PASSWORD, sign_in, signed_in_as
from tests.backoffice.conftest import Clerk
from tests.backoffice.test_reset_links import NEW, link_for
from tests.support.smtp import MailServer
from tienlen_site import mail

pytestmark = pytest.mark.django_db
FAILED = "The e-mail could not be sent"


@pytest.fixture
def smtp(settings, monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv("TIENLEN_EMAIL_URL", f"smtp://127.0.0.1:{server.port}")
        monkeypatch.setenv("TIENLEN_EMAIL_FROM", "site@example.com")
        for name, value in mail.settings().items():
            setattr(settings, name, value)
        settings.MAIL_CONFIGURED, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
        yield server


@pytest.fixture
def an():
    return User.objects.create_user("an", "nha@example.com", PASSWORD)


def ask():
    return Client().post("/accounts/password/reset/", {"email": "nha@example.com"})


def links(smtp):
    return [re.search(r"/accounts/\S+", message.get_content())[0] for message in smtp.received]


def works(link):
    return "password1" in Client().get(link, follow=True).text


def test_an_accepted_mail_replaces_the_link_and_sets_the_password(smtp, an, client):
    ask(), ask()
    assert [(each["From"], each["To"]) for each in smtp.received] == [("site@example.com", an.email)] * 2
    assert [works(link) for link in links(smtp)] == [False, True]
    client.post(client.get(links(smtp)[1]).url, NEW)
    assert signed_in_as(client) == an.pk and not works(links(smtp)[1])


@pytest.mark.parametrize(
    "answers",
    [
        {"GREETING": "421 Busy"},
        {"RCPT": "550 No"},
        {"MESSAGE": "554 Spam"},
        {"GREETING": None},
        {"MESSAGE": None},
    ],
    ids=str,
)
@pytest.mark.sqlite
def test_a_mail_that_is_refused_or_hangs_leaves_the_earlier_link_working(smtp, settings, an, answers):
    ask()
    smtp.answers = answers
    if None in answers.values():
        settings.EMAIL_TIMEOUT = 0.3
    assert FAILED in ask().text
    earlier, *unsent = links(smtp)
    assert works(earlier) and reset_links.live_until(User.objects.get())
    reset_links.withdraw(an)
    assert not any(map(works, [earlier, *unsent]))


def test_a_failed_mail_leaves_a_link_from_staff_working(smtp, an):
    link = link_for(Clerk("moderator"), an)
    smtp.answers = {"RCPT": "450 Later"}
    assert FAILED in ask().text and works(link)


@pytest.mark.sqlite
def test_only_mails_that_were_sent_count_towards_the_limit(smtp, an):
    smtp.answers = {"RCPT": "450 Later"}
    assert all(FAILED in ask().text for _ in range(6))
    smtp.answers = {}
    assert [ask().status_code for _ in range(6)] == [302] * 5 + [429]
    assert len(smtp.received) == 5


def test_of_a_family_with_one_address_each_keeps_the_last_link_that_was_sent(smtp, an):
    User.objects.create_user("Bình", an.email, PASSWORD)
    ask()
    smtp.on_message = lambda: len(smtp.received) == 4 and smtp.answers.update(MESSAGE="452 Full")
    assert FAILED in ask().text
    assert [works(link) for link in links(smtp)] == [False, True, True, False]


@pytest.mark.django_db(transaction=True)
def test_a_link_that_was_ended_while_it_was_mailed_is_not_said_to_work(smtp, an):
    def change_address():
        players.set_email(an, "moi@example.com")
        connection.close()

    smtp.on_message = change_address
    ask()
    assert not works(links(smtp)[0]) and reset_links.live_until(User.objects.get()) is None


@pytest.mark.parametrize("by", ["mail", "staff"])
@pytest.mark.sqlite
def test_a_reset_lifts_the_lock_on_wrong_passwords_for_that_account_alone(smtp, an, client, by):
    players.create_player("Bình", PASSWORD)
    for name in ("AN", "Bình"):
        assert [sign_in(Client(), name, "wrong").status_code for _ in range(11)][-2:] == [200, 429]
    ask()
    form = client.get(links(smtp)[0]).url if by == "mail" else link_for(Clerk("moderator"), an)
    assert sign_in(Client(), "an").status_code == 429
    client.post(form, NEW)
    assert sign_in(Client(), "an", NEW["password1"]).status_code == 302
    assert sign_in(Client(), "Bình").status_code == 429


def test_another_players_link_changes_the_sign_in_only_when_it_is_used(smtp, an, client):
    client.force_login(other := players.create_player("Bình", PASSWORD))
    ask()
    form = client.get(links(smtp)[0]).url
    assert "<strong>an</strong>" in client.get(form).text and signed_in_as(client) == other.pk
    client.post(form, NEW)
    assert signed_in_as(client) == an.pk
