"""Tôi leads to everything that is a player's own, and shows nothing that is empty."""

import re

import pytest

from accounts.models import User
from tests.history.conftest import browser_of, in_english  # noqa: F401
from tests.support.game import Game, make_guest, make_user
from tests.support.pages import player, shown

pytestmark = pytest.mark.sqlite

ACCOUNT = {"/accounts/password/change/", "/accounts/2fa/", "/accounts/tokens/", "/accounts/bot/"}
EVERYONES = {"/my-data/", "/my-data/close/"}


def content(user, path):
    page = browser_of(user).get(path)
    assert page.status_code == 200, path
    return re.search(r"(?s)<main.*</main>", page.text)[0]


def links(user, path):
    return set(re.findall(r'<a [^>]*href="(/[^"?#]*)', content(user, path)))


def test_it_joins_the_profile_history_sheets_and_wallet_and_has_one_entry_for_the_account():
    game = Game(users=[player("An"), make_user()])
    hand_id, me = game.quick_hand(), game.users[0]
    sections = {"/me/", "/history/", "/sheets/", "/wallet/"}
    for path in sections:
        assert sections <= links(me, path)
    found = links(me, "/me/")
    assert {f"/players/{me.name}/", f"/hands/{hand_id}/", "/me/account/", "/me/avatar/", "/help/"} <= found
    assert not found & (ACCOUNT | EVERYONES | {"/admin/"})
    assert links(me, "/me/account/") == ACCOUNT | EVERYONES | {"/me/", f"/tables/{game.code}/"}
    for path in ACCOUNT | EVERYONES:
        assert "/me/account/" in links(me, path), path


def test_a_new_player_is_shown_no_figure_and_no_empty_list():
    user = make_user("Tân")
    assert not links(user, "/me/") & {"/history/", "/sheets/"}
    for path in ("/me/", "/players/Tân/", "/history/", "/sheets/"):
        page = content(user, path)
        assert "Play your first hand" in page and not re.search(
            r"<(dl|ol|progress|form class=.filters)", page
        )


def test_a_win_for_the_score_is_not_shown_as_a_win_of_no_chips():
    game = Game(users=[make_guest("Lan"), make_user()], stake=0)
    game.quick_hand()
    page = shown(browser_of(None).get("/players/Lan/"))
    assert "Net cards a hand +29.0" in page and "Most chips" not in page


def test_a_guest_is_offered_a_password_and_another_browser_and_is_asked_before_signing_out():
    guest = make_guest()
    found = links(guest, "/me/")
    assert {
        "/accounts/keep/",
        "/accounts/continue/",
        "/accounts/logout/",
    } <= found and "/wallet/" not in found
    assert 'form="sign-out"' not in content(guest, "/me/")
    assert links(guest, "/me/account/") == EVERYONES | {"/me/", "/accounts/keep/"}


def test_a_visitor_is_offered_the_ways_in_and_the_comforts():
    assert links(None, "/me/") == {"/accounts/signup/", "/accounts/login/", "/accounts/continue/", "/help/"}
    assert 'data-preference="largePrint"' in content(None, "/me/") and 'value="vi"' in content(None, "/me/")
    for path in ("/me/account/", "/me/avatar/"):
        assert browser_of(None).get(path).url.startswith("/accounts/login/")


@pytest.mark.parametrize("suspended", [False, True])
def test_staff_find_the_back_office_unless_they_are_suspended(suspended):
    user = make_user()
    User.objects.filter(pk=user.pk).update(is_staff=True, is_suspended=suspended)
    assert ("/admin/" in links(user, "/me/")) != suspended
