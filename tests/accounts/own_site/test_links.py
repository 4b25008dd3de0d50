"""The links that the site builds for sharing, above all on a site by invitation."""

import html
import re

import pytest
import time_machine
from django.test import Client

from accounts.models import SiteSettings, User
from accounts.tokens import api_tokens
from games.pages import links
from tests.daily.test_pages import finished
from tests.daily.tries import TODAY, fix_seed
from tests.history.conftest import browser_of
from tests.support.contest import Contest
from tests.support.game import Game, make_user

pytestmark = pytest.mark.sqlite
CODE = "bimat2027"


def set_code(code=CODE):
    SiteSettings.objects.update_or_create(pk=1, defaults={"joining": "by_code", "invitation_code": code})


def value(page, field):
    tag = re.search(rf'<input[^>]* id="{field}"[^>]*>', page.text)[0]
    return html.unescape("".join(re.findall(r' value="([^"]*)"', tag)))


def preview(page, name):
    return html.unescape(re.search(rf'property="og:{name}" content="([^"]*)"', page.text)[1])


def guest(name="Lan", **fields):
    client = Client()
    client.post("/accounts/guest/", {"username": name, **fields})
    return client


def filled_in(client):
    return value(client.get("/accounts/guest/"), "id_invite")


def is_qr_of(response, address):
    assert "no-store" in response["Cache-Control"]
    return response.content == links.qr_picture(address).content


@pytest.fixture
def game():
    return Game(1, size=4, stake=0)


@pytest.fixture
def page(game):
    return f"/tables/{game.code}/"


def test_a_tables_link_and_qr_code_let_the_receiver_in(game, page):
    set_code("Bí mật 2027")
    host, friend = browser_of(game.users[0]), Client()
    link = value(host.get(page), "invite-link")
    assert link == f"http://testserver{page}?invite={CODE}"
    assert is_qr_of(host.get(f"{page}qr.svg"), link)
    code = value(friend.get(f"{link})."), "id_invite")
    assert friend.post(f"{page}join/", {"username": "Lan", "invite": code}).url == page


def test_the_links_of_a_sheet_and_a_replay_hold_the_code():
    played = Game(2, stake=0, house_rules={"instant_wins": "off"})
    played.deal(None)
    played.play_out()
    played.settle()
    set_code()
    for path in (f"/sheets/{played.table.sheet.id}/", f"/hands/{played.table.hand.id}/"):
        shown = browser_of(played.users[0]).get(path)
        assert value(shown, "link") == f"http://testserver{path}?invite={CODE}"
        assert CODE not in Client().get(path).text


def test_a_visitor_gets_back_only_the_code_that_they_brought(page):
    set_code()
    assert CODE not in Client().get(page).text
    for brought in (CODE, "doanbua"):
        address = f"http://testserver{page}?invite={brought}"
        assert preview(Client().get(address), "url") == address


def test_a_guest_passes_on_the_code_that_they_gave_until_it_changes(page):
    earlier = guest("Mai")
    set_code()
    assert CODE not in earlier.get(page).text
    assert "a newcomer also needs" in earlier.get(page).text
    later = guest(invite=CODE)
    del later.cookies["invite"]
    assert value(later.get(page), "invite-link").endswith(f"?invite={CODE}")
    set_code("mamoi2028")
    assert value(later.get(page), "invite-link") == f"http://testserver{page}"
    assert is_qr_of(later.get(f"{page}qr.svg"), f"http://testserver{page}")


def test_a_suspended_or_banned_player_is_not_given_the_code(game, page):
    set_code()
    host = browser_of(game.users[0])
    User.objects.update(is_suspended=True)
    assert CODE not in host.get(page).text
    assert is_qr_of(host.get(f"{page}qr.svg"), f"http://testserver{page}")
    User.objects.update(is_suspended=False, is_active=False)
    assert CODE not in host.get(page).text


def test_an_events_table_shares_the_event():
    contest = Contest(4).start()
    set_code()
    entrant, table = browser_of(contest.users[0]), f"/tables/{contest.games()[0].code}/"
    link = f"http://testserver/events/{contest.event.code}/?invite={CODE}"
    assert value(entrant.get(table), "invite-link") == link
    assert is_qr_of(entrant.get(f"{table}qr.svg"), link)


@pytest.mark.parametrize("order", [(CODE, "macu2026"), ("macu2026", CODE)])
def test_of_an_old_link_and_a_good_one_the_good_code_is_kept(client, page, order):
    set_code()
    client.get("/", {"invite": order[0]})
    assert value(client.get(page, {"invite": order[1]}), "id_invite") == CODE
    assert filled_in(client) == CODE


def test_guesses_by_link_are_counted_and_past_the_limit_the_right_one_does_not_stand_out(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"invitation_code": "2/10m/ip"}
    set_code()
    for guess in ("first", "second", "third", CODE):
        client.get("/", {"invite": guess})
    assert filled_in(client) == "first"
    assert "too many wrong codes" in client.post("/accounts/guest/", {"username": "Lan", "invite": CODE}).text


def test_one_old_link_opened_by_a_whole_class_locks_nobody_out(settings):
    settings.ACCOUNT_RATE_LIMITS = {"invitation_code": "2/10m/ip"}
    set_code()
    for pupil in [Client() for _ in range(3)]:
        pupil.get("/", {"invite": CODE})
        pupil.get("/", {"invite": "macu2026"})
    guest(invite=CODE)
    assert User.objects.by_name("Lan")


def test_a_taken_name_leaves_the_code_in_its_field(game, page):
    set_code()
    sent = {"username": game.users[0].username, "invite": CODE}
    for form in ("/accounts/guest/", f"{page}join/", f"/events/{Contest(0).event.code}/join/"):
        again = Client().post(form, sent)
        assert "Somebody is already called" in again.text
        assert value(again, "id_invite") == CODE, form


@pytest.mark.parametrize(("host", "warned"), [("127.0.0.1:8000", True), ("[::1]", True), ("10.0.0.5", False)])
def test_an_address_that_opens_only_here_is_said_to(game, page, settings, host, warned):
    settings.ALLOWED_HOSTS = ["*"]
    shown = browser_of(game.users[0]).get(page, headers={"Host": host}).text
    assert ("only on this computer" in shown) == warned


@pytest.mark.parametrize(
    ("setting", "peer", "expected"),
    [
        ("NETWORK_URL", "127.0.0.1", "http://192.168.1.5:8000"),
        ("NETWORK_URL", "172.17.0.1", "http://127.0.0.1:8000"),  # into a container
        ("SITE_URL", "172.17.0.1", "http://192.168.1.5:8000"),
    ],
)
def test_a_host_at_the_local_address_shares_the_one_that_others_can_open(
    game, page, settings, setting, peer, expected
):
    setattr(settings, setting, "http://192.168.1.5:8000")
    browser, here = browser_of(game.users[0]), {"HTTP_HOST": "127.0.0.1:8000", "REMOTE_ADDR": peer}
    shown = browser.get(page, **here)
    link = value(shown, "invite-link")
    assert link.startswith(expected + page)
    assert preview(Client().get(page, **here), "image").startswith(f"{expected}/static/")
    assert is_qr_of(browser.get(f"{page}qr.svg", **here), link)


@pytest.mark.parametrize(
    ("host", "crawler", "title"), [("vi", "en", "mời bạn"), ("en", "vi", "invites you to play")]
)
def test_the_preview_is_in_the_sharers_language_and_the_page_in_the_readers(
    game, page, settings, host, crawler, title
):
    settings.LANGUAGE_CODE = "vi"
    link = value(browser_of(game.users[0]).get(page, headers={"Accept-Language": host}), "invite-link")
    opened = Client().get(link, headers={"Accept-Language": crawler})
    assert title in preview(opened, "title")
    assert preview(opened, "url") == link
    assert f'<html lang="{crawler}">' in opened.text
    assert title not in opened.text.partition("<body")[2]


def test_an_events_page_television_and_qr_code_hold_the_code_only_for_those_who_have_it(settings):
    contest = Contest(0)
    set_code()
    event, organiser = f"/events/{contest.event.code}/", browser_of(contest.organiser)
    link = f"http://testserver{event}?invite={CODE}"
    assert value(organiser.get(event), "link") == link
    assert is_qr_of(organiser.get(f"{event}qr.svg"), link)
    television = Client()
    assert link in television.get(re.search(r'href="([^"]*/tv/[^"]*)"', organiser.get(event).text)[1]).text
    assert is_qr_of(television.get(f"{event}qr.svg"), link)
    assert is_qr_of(Client().get(f"{event}qr.svg"), f"http://testserver{event}")
    assert Client().get(f"{event.lower()}?invite={CODE}").url == f"{event}?invite={CODE}"
    settings.ALLOWED_HOSTS = ["*"]
    for part in ("", "tv/"):
        shown = Client().get(event + part, headers={"Host": "127.0.0.1"}).text
        assert CODE not in shown
        assert "only on this computer" in shown


def test_the_api_gives_a_link_with_the_code():
    set_code()
    opened = Client().post(
        "/api/v1/tables",
        {"chips": "off", "seats": 4},
        content_type="application/json",
        headers={"Authorization": f"Bearer {api_tokens.make(make_user(), 'bot')}"},
    )
    assert opened.json()["url"] == f"http://testserver/tables/{opened.json()['code']}/?invite={CODE}"


def test_the_daily_deals_text_ends_with_a_link_that_holds_the_code():
    set_code()
    with time_machine.travel(f"{TODAY} 03:00 +0000", tick=False):
        fix_seed("5eed" * 16)
        text = browser_of(finished(0).user).get("/daily/").context["to_share"]
    assert text.endswith(f"\nhttp://testserver/daily/?invite={CODE}")


@pytest.mark.parametrize(
    ("tail", "lets_in"), [(").", True), ("!", True), ("”", True), (",nhé", True), ("x", False)]
)
def test_what_a_sentence_adds_to_a_link_does_not_spoil_its_code(tail, lets_in):
    set_code()
    guest(invite=CODE + tail)
    assert User.objects.filter(username="Lan").exists() == lets_in
