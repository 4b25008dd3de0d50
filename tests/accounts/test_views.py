import re
import runpy
import unicodedata

import pytest
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import User
from accounts.players import create_player, set_email
from tests.accounts.conftest import PASSWORD, sign_in, sign_up, signed_in_as
from tests.accounts.test_names import SPELLINGS

pytestmark = pytest.mark.django_db
NEW = "ba đôi thông 3"


@pytest.mark.parametrize("more", [{}, {"password2": PASSWORD}, {"email": "an@example.com"}])
def test_a_username_and_a_password_sign_up_and_in(client, mailoutbox, more):
    assert sign_up(client, " An ", **more).url == "/"
    assert signed_in_as(client) == User.objects.get(username="An").pk
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"password2": "something else"}, "password1"),
        ({"password1": "short"}, "password1"),
        ({"username": "<b>"}, "username"),
        ({"username": "a\0b"}, "username"),
        ({"email": "nonsense"}, "email"),
    ],
)
def test_a_bad_sign_up_names_the_field_and_makes_nobody(client, fields, field):
    assert list(sign_up(client, **{"username": "an", **fields}).context["form"].errors) == [field]
    assert not User.objects.exists()


@pytest.mark.sqlite
def test_next_survives_signing_up_but_never_leads_off_the_site():
    assert (
        b"/accounts/signup/?next=%2Ftables%2FAB%2F"
        in Client().get("/accounts/login/?next=/tables/AB/").content
    )
    assert sign_up(Client(), "an", next="/tables/AB/").url == "/tables/AB/"
    assert sign_up(Client(), "chi", next="https://elsewhere.example/").url == "/"


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_spelling_of_a_name_is_taken_and_signs_in(client, spelling):
    user = create_player("Đặng Bình", PASSWORD)
    assert sign_up(client, spelling).context["form"].has_error("username", "username_taken")
    sign_in(client, spelling, unicodedata.normalize("NFD", PASSWORD))
    assert signed_in_as(client) == user.pk


def test_the_loser_of_a_race_for_a_name_is_told_that_it_is_taken(client, monkeypatch):
    create_player("an", PASSWORD)
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name, shallow=False: name)
    assert sign_up(client, "AN").context["form"].has_error("username", "username_taken")
    assert not signed_in_as(client)


def test_a_banned_player_is_told_so_and_stays_out(client):
    User.objects.create_user("an", password=PASSWORD, is_active=False)
    assert sign_in(client, "an").url == "/accounts/inactive/"
    assert not signed_in_as(client)


def test_changing_the_password_ends_other_sessions_and_signing_out_ends_this_one(client):
    sign_up(client, "an")
    sign_in(other := Client(), "an")
    form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert client.post("/accounts/password/change/", form).url == "/me/account/"
    assert User.objects.get().check_password(NEW)
    assert (client.get("/accounts/email/").status_code, other.get("/accounts/email/").status_code) == (
        200,
        302,
    )
    client.post("/accounts/logout/")
    assert not signed_in_as(client)


@pytest.mark.sqlite
def test_a_class_of_sixty_behind_one_address_gets_in_typos_and_all(monkeypatch):
    # The limits are what is under test, and drawing 400 pages would take most of the time.
    monkeypatch.setattr("django.template.response.SimpleTemplateResponse.rendered_content", "")
    client = Client()
    for n in range(60):
        client.cookies.clear()
        assert sign_up(client, f"trò {n}", password1="short").status_code == 200
        assert sign_up(client, f"trò {n}").status_code == 302
        client.cookies.clear()
        assert [sign_in(client, f"trò {n}", "typo").status_code for _ in range(3)] == [200] * 3
        assert sign_in(client, f"trò {n}").status_code == 302


@pytest.mark.sqlite
def test_past_its_limit_an_address_gets_429_and_others_do_not(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/h/ip", "login": "1/h/ip"}
    assert [sign_up(Client(), name).status_code for name in "abc"] == [302, 302, 429]
    assert [sign_in(Client(), "a").status_code for _ in range(2)] == [302, 429]
    assert sign_in(Client(), "a", REMOTE_ADDR="192.0.2.7").status_code == 302


@pytest.mark.sqlite
def test_guesses_at_one_password_are_limited_whatever_the_spelling(client):
    create_player("Đặng Bình", PASSWORD)
    assert [sign_in(client, name, "guess").status_code for name in SPELLINGS * 2] == [200] * 10
    assert sign_in(client, "Đặng Bình").status_code == 429


def test_the_limits_can_be_switched_off(monkeypatch, settings):
    monkeypatch.setenv("TIENLEN_RATE_LIMITS", "off")
    settings.ACCOUNT_RATE_LIMITS = runpy.run_path("accounts/settings.py")["ACCOUNT_RATE_LIMITS"]
    assert {sign_in(Client(), "an", "guess").status_code for _ in range(12)} == {200}


def reset_link(mailoutbox):
    Client().post("/accounts/password/reset/", {"email": "AN@example.com"})
    return re.search(r"/accounts/password/reset/key/\S+", mailoutbox[-1].body)[0]


def test_a_mailed_link_resets_the_password_once(client, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    sign_up(Client(), "an", email="An@Example.com")
    link = reset_link(mailoutbox)
    client.post(client.get(link).url, {"password1": NEW, "password2": NEW})
    assert User.objects.get().check_password(NEW)
    assert Client().get(link).context["token_fail"]


def test_a_link_dies_with_the_address_that_it_went_to(client, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    sign_up(Client(), "an", email="an@example.com")
    link = reset_link(mailoutbox)
    set_email(User.objects.get(), "other@example.com")
    assert client.get(link).context["token_fail"]
    client.post("/accounts/password/reset/", {"email": "an@example.com"})
    assert len(mailoutbox) == 1


def test_without_mail_the_reset_page_says_whom_to_ask(client, settings, mailoutbox):
    settings.MAIL_CONFIGURED = False
    sign_up(Client(), "an", email="an@example.com")
    assert (
        "does not send e-mail" in client.post("/accounts/password/reset/", {"email": "an@example.com"}).text
    )
    assert mailoutbox == []


def test_mail_that_cannot_be_sent_gets_a_message(client, settings, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    settings.MAIL_CONFIGURED = True
    sign_up(Client(), "an", email="an@example.com")
    monkeypatch.setattr("django.core.mail.EmailMessage.send", refuse)
    assert "could not be sent" in client.post("/accounts/password/reset/", {"email": "an@example.com"}).text


def test_the_address_changes_only_with_the_password(client):
    sign_up(client, "an")
    for email, password, stored in [
        ("a@b.vn", "wrong", ""),
        ("A@b.vn", PASSWORD, "a@b.vn"),
        ("", PASSWORD, ""),
    ]:
        client.post("/accounts/email/", {"email": email, "password": password})
        assert User.objects.get().email == stored
