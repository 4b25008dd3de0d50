"""A guest carries on in another browser by a one-time link."""

import html
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.guests import continue_links, guest_accounts
from accounts.models import ContinueLink, SiteSettings, User
from games.store import after_restore
from tests.accounts.guests.conftest import come_in, played, user_of
from tienlen_site.logs import Formatter

on_sqlite = pytest.mark.sqlite


def make_link(client, **fields):
    page = client.post("/accounts/continue/", fields).text
    return html.unescape(re.search(r'/accounts/continue/[^"]*', page)[0])


def carried_on(client):
    other = Client()
    other.post(make_link(client))
    return other


def test_the_link_signs_in_one_more_browser_and_only_by_its_form(client, guest):
    link, safari, third = make_link(client, next="/history/"), Client(), Client()
    stored = list(ContinueLink.objects.values())
    for _ in range(2):
        page = safari.get(link)
        assert "Carry on as Lan" in page.text and "sessionid" not in safari.cookies
    assert list(ContinueLink.objects.values()) == stored

    assert safari.post(link).url == "/history/"
    assert user_of(safari) == user_of(client) == guest
    assert (third.get(link).status_code, third.post(link).status_code, user_of(third)) == (410, 410, None)
    assert safari.get(link).url == client.get(link).url == "/history/"


@on_sqlite
def test_its_maker_sees_the_link_again_and_does_not_use_it_up(client, guest):
    link = make_link(client)
    assert link in client.get(link).text
    client.post(link)
    assert Client().post(link).url == "/"


@on_sqlite
def test_a_seated_guest_is_led_to_their_table_and_nobody_off_the_site(client, guest):
    game = played([guest, User.objects.create_user("Ba")], hands=0)
    assert f'name="next" value="/tables/{game.code}/"' in client.get("/accounts/continue/").text
    for destination in ("https://example.org/", "/accounts/logout/", "/" + "x" * 300, "/a\0b"):
        assert Client().post(make_link(client, next=destination)).url == "/"


@on_sqlite
@pytest.mark.parametrize(("seconds", "status"), [(595, 302), (601, 410)])
def test_it_lasts_ten_minutes(client, guest, monkeypatch, seconds, status):
    link, later = make_link(client), timezone.now() + timedelta(seconds=seconds)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert Client().post(link).status_code == status


@on_sqlite
@pytest.mark.parametrize(
    "ending",
    [
        lambda client, guest: make_link(client),
        lambda client, guest: players.set_banned(guest, True),
        lambda client, guest: players.close_account(guest),
        lambda client, guest: guest_accounts.register(guest, "a long password"),
        lambda client, guest: client.post("/accounts/logout/", {"only_here": "1"}),
        lambda client, guest: after_restore.run(),
    ],
    ids=["new link", "ban", "closing", "password", "signing out", "restore"],
)
def test_what_ends_a_link(client, guest, ending):
    link, other = make_link(client), Client()
    ending(client, guest)
    answer = other.post(link)
    assert (answer.status_code, user_of(other)) == (410, None)
    assert "no longer works" in answer.text and "Lan<" not in answer.text


@on_sqlite
def test_only_a_guest_makes_links_and_twenty_an_hour(client, guest):
    registered = Client()
    registered.force_login(User.objects.create_user("Ba"))
    assert [one.post("/accounts/continue/").status_code for one in (Client(), registered)] == [403, 403]
    assert client.get("/accounts/continue/").status_code == 200 and not ContinueLink.objects.exists()
    assert [client.post("/accounts/continue/").status_code for _ in range(21)] == [200] * 20 + [429]
    assert ContinueLink.objects.count() == 1


@on_sqlite
def test_the_key_is_not_stored_logged_cached_or_sent_on(client, guest):
    link = make_link(client)
    key, page = link.split("/")[3], Client().get(link)
    assert key not in str(list(ContinueLink.objects.values()))
    assert key not in Formatter().format(logging.makeLogRecord({"msg": f"Gone: {link}"}))
    assert page["Referrer-Policy"] == "strict-origin" and "no-store" in page["Cache-Control"]
    head = page.text.partition("</head>")[0]
    assert "noindex" in head and "Lan" not in head and key not in head


@on_sqlite
def test_a_double_tap_whose_first_answer_was_dropped_still_signs_in(client, guest):
    link, taps = make_link(client), [Client() for _ in range(3)]
    for browser, secret in zip(taps, "aab", strict=True):
        browser.cookies["csrftoken"] = secret * 32
        browser.post(link)
    assert [user_of(browser) for browser in taps] == [guest, guest, None]
    assert user_of(client).other_browsers == 1


@pytest.mark.django_db(transaction=True)
def test_of_several_browsers_at_once_one_gets_in(guest):
    key, together = continue_links.create(guest), Barrier(4)
    link = continue_links.find(key)

    def use(browser):
        together.wait()
        try:
            return continue_links.use(link, key, browser)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(use, "abcd")) == 1


@on_sqlite
def test_a_second_self_is_warned_and_then_gives_its_name_back(client, guest):
    safari, link = Client(), make_link(client)
    come_in(safari, "Lan 2")
    second = user_of(safari)
    assert "the guest Lan 2. If you carry on, that name and its history are lost" in safari.get(link).text
    assert user_of(safari) == second
    safari.post(link)
    second.refresh_from_db()
    assert user_of(safari) == guest and second.is_closed


@on_sqlite
def test_a_registered_player_is_only_signed_out(client, guest):
    safari, link, ba = Client(), make_link(client), User.objects.create_user("Ba")
    safari.force_login(ba)
    assert "signed in as Ba, who will be signed out" in safari.get(link).text
    safari.post(link)
    ba.refresh_from_db()
    assert user_of(safari) == guest and ba.is_active


@on_sqlite
def test_only_signing_out_of_the_last_browser_gives_the_name_up(client, guest):
    safari = carried_on(client)
    assert "Sign out of this browser" in safari.get("/accounts/logout/").text
    safari.post("/accounts/logout/")
    assert user_of(safari) is None and "lost for good" in client.get("/accounts/logout/").text
    client.post("/accounts/logout/")
    guest.refresh_from_db()
    assert guest.is_closed


@on_sqlite
def test_a_page_that_promised_to_keep_the_name_never_closes_the_account(client, guest):
    for browser in (carried_on(client), client):
        browser.post("/accounts/logout/", {"only_here": "1"})
    guest.refresh_from_db()
    assert guest.is_active and not guest.has_signed_out


@on_sqlite
def test_a_password_added_in_one_browser_keeps_both_signed_in(client, guest):
    carried_on(client).post("/accounts/keep/", {"password1": "a long password"})
    assert "you need no link" in client.get("/accounts/continue/").text


@on_sqlite
def test_a_site_by_invitation_asks_an_invited_guest_for_no_code(client):
    SiteSettings.objects.update_or_create(pk=1, defaults={"joining": "by_code", "invitation_code": "hoa mai"})
    assert "Ask whoever invited you" in client.get("/").text
    assert "Ask whoever invited you" not in client.get("/?invite=hoamai").text + client.get("/").text
    come_in(client, invite="hoamai")
    safari = Client()
    safari.post(make_link(client).partition("?")[0])
    assert user_of(safari) == user_of(client) is not None
    assert 'value="hoamai"' in safari.get("/accounts/keep/").text


@on_sqlite
def test_every_form_that_finds_a_name_taken_tells_of_the_link(client, guest):
    game = played([guest, User.objects.create_user("Ba")], hands=0)
    for path in ("/accounts/guest/", "/accounts/signup/", f"/tables/{game.code}/join/"):
        fields = {"password1": "a long password"} if "signup" in path else {}
        assert 'href="/accounts/continue/' in Client().post(path, {"username": "Lan", **fields}).text
        assert "/accounts/continue/" not in Client().post(path, {"username": "!", **fields}).text
    for path in ("/me/", "/accounts/keep/", f"/tables/{game.code}/"):
        assert 'href="/accounts/continue/' in client.get(path).text
