"""The operator's name, contact, terms, announcement and amounts, where players meet them."""

import re
from email import message_from_bytes, policy

import pytest
from django.contrib.staticfiles import finders
from django.core import mail
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver
from django.utils.html import escape

from accounts import players
from accounts.models import User
from accounts.own_site import contacts
from ledger import audit
from ledger.accounts import balance
from tests.accounts.own_site.conftest import save
from tests.support.game import Game

MARKUP = '"><i>Hội</i> {{ 7 }} %s'
PASSWORD = "mật khẩu dài"


def signed_up(name, **fields):
    client = Client()
    assert (
        client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields}).status_code
        == 302
    )
    return client, User.objects.by_name(name)


def test_the_operators_words_stay_text_and_cost_a_page_one_query(superuser, client):
    save(superuser, name=MARKUP, contact=f"c{MARKUP}", about=f"a{MARKUP}", announcement=f"n{MARKUP}")
    table = f"/tables/{Game(2).code}/"
    for viewer, paths in (
        (client, ["/", "/about/", "/accounts/signup/", "/daily/", "/nowhere/", table]),
        (superuser, ["/", table, "/admin/", "/admin/change-settings/"]),
    ):
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                page = viewer.get(path).text
            assert sum("accounts_sitesettings" in query["sql"] for query in queries) == 1, path
            assert escape(MARKUP) in page, path
            assert "<i>Hội" not in page, path
            assert "· Tiến Lên</title>" not in page, path
    assert f"<p>a{escape(MARKUP)}</p>" in client.get("/about/").text
    assert client.get("/accounts/signup/").text.count('href="/about/"') == 2
    manifest = client.get(re.search(r'rel="manifest" href="(.+?)"', client.get("/").text)[1]).json()
    assert (manifest["name"], manifest["short_name"]) == (MARKUP, MARKUP)
    assert finders.find(manifest["icons"][0]["src"].removeprefix("/static/"))


def test_the_error_page_the_api_and_a_shared_score_carry_the_name(superuser, rf, django_assert_num_queries):
    save(superuser, name=MARKUP, contact="chu@example.com")
    assert superuser.get("/api/v1/openapi.json").json()["info"]["title"] == MARKUP
    assert f'data-site="{escape(MARKUP)}"' in superuser.get(f"/tables/{Game(2).code}/").text
    with django_assert_num_queries(0):
        broken = get_resolver().resolve_error_handler(500)(rf.get("/"))
    assert broken.status_code == 500 and "mailto:chu@example.com" in broken.text
    assert f"· {escape(MARKUP)}</title>" in broken.text and "<i>Hội" not in broken.text


def test_mails_and_the_authenticator_carry_the_name(superuser, settings):
    settings.MAIL_CONFIGURED = True
    save(superuser, name="Hội\r\nBcc: =?utf-8?q?=0A?=\u202e")
    client, _user = signed_up("lan", email="lan@example.com")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "issuer=H%E1%BB%99i%20Bcc" in client.get("/accounts/2fa/totp/activate/").context["totp_url"]
    Client().post("/accounts/password/reset/", {"email": "lan@example.com"})
    sent = message_from_bytes(mail.outbox[0].message().as_bytes(), policy=policy.default)
    assert (sent["Subject"].strip(), sent["Bcc"]) == (
        "[Hội Bcc: = ?utf-8?q?=0A?=] Choose a new password",
        None,
    )


def test_whoever_is_told_to_ask_the_operator_is_told_how(superuser, settings):
    save(superuser, contact="chu@example.com")
    client, user = signed_up("lan")
    players.set_suspended(user, True)
    pages = [client.get("/rules/"), Client().get("/accounts/inactive/")]
    for settings.MAIL_CONFIGURED in (False, True):
        pages.append(Client().get("/accounts/password/reset/"))
    assert ["chu@example.com" in page.text.partition("</main>")[0] for page in pages] == [True] * 4


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        ("chu.nha@example.com", "mailto:chu.nha@example.com"),
        ("+84 90 123 4567", "tel:+84901234567"),
        ("(028) 3822.1234", "tel:02838221234"),
        ("https://example.com/hoi?a=1", "https://example.com/hoi?a=1"),
        ("javascript:alert(1)", ""),
        ("http://example.com", ""),
        ("https://example.com@example.org", ""),
        ("a@example.com?bcc=b@example.com", ""),
        ("Zalo 0901234567", ""),
        ("01.01.2027", ""),
    ],
)
def test_only_a_plain_address_is_a_link(contact, link):
    assert contacts.link_to(contact) == link


def test_closing_one_announcement_does_not_hide_the_next(superuser, client):
    save(superuser, announcement="Tối nay có giải")
    assert "Tối nay có giải" in client.get("/").text
    client.cookies["announcement_closed"] = "1"
    save(superuser, name="Hội")
    assert "Tối nay có giải" not in client.get("/").text
    save(superuser, announcement="Mai nghỉ")
    assert "Mai nghỉ" in client.get("/").text


def test_the_announcements_script_comes_only_with_its_box(superuser, client):
    save(superuser, announcement="Tối nay có giải")
    for path, has_box in (("/help/", True), ("/practice/lesson/", False)):
        page = client.get(path).text
        assert ('id="announcement"' in page, "announcement.js" in page) == (has_box, has_box)


def test_the_pages_welcome_chips_win_over_the_variable_and_come_once(superuser, client, settings):
    settings.WELCOME_CHIPS = 700
    users = [signed_up("an")[1]]
    for name, chips in (("binh", "12k"), ("chi", "0"), ("dung", "")):
        save(superuser, welcome_chips=chips)
        assert ("12,000 chips" in client.get("/accounts/signup/").text) == (chips == "12k")
        users.append(signed_up(name)[1])
    players.welcome(users[1])
    assert [balance(user.pk) for user in users] == [700, 12_000, 0, 700]
    assert list(audit.problems()) == []


def test_relief_follows_the_setting_and_can_be_turned_off(superuser):
    save(superuser, welcome_chips="0", relief_chips="0")
    client, user = signed_up("lan")
    assert "gives no relief chips" in client.post("/relief/", follow=True).text
    assert not any("relief" in client.get(path).text for path in ("/", "/rules/"))
    save(superuser, relief_chips="900")
    assert "Claim 900 chips" in client.get("/").text
    client.post("/relief/")
    assert balance(user.pk) == 900
