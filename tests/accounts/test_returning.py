"""Signing in, signing up and adding a password lead back to the page, with its query."""

import html
import re

import pytest

from tests.accounts.conftest import PASSWORD
from tests.backoffice.conftest import finished_game
from tests.support.game import make_guest

pytestmark = pytest.mark.django_db


def links_to(route, page):
    return {html.unescape(link) for link in re.findall(rf'href="(/accounts/{route}/[^"]*)"', page.text)}


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.sqlite
def test_signing_in_from_a_replay_keeps_its_step(client, private):
    address = f"/hands/{finished_game(private=private).table.hand_id}/?step=7&seat=1"
    [link] = links_to("login", client.get(address))
    [other] = links_to("signup", client.get(link))
    assert client.post(other, {"username": "Bình", "password1": PASSWORD}).url == address
    client.post("/accounts/logout/")
    assert client.post(link, {"login": "Bình", "password": PASSWORD}).url == address


def test_adding_a_password_leads_back_to_the_same_list(client):
    client.force_login(make_guest())
    [link] = links_to("keep", client.get("/history/?result=won"))
    assert client.post(link, {"password1": PASSWORD}).url == "/history/?result=won"


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/accounts/inactive/", "/admin/new-password/key/"])
def test_nobody_is_led_back_to_a_page_that_is_of_no_use_once_signed_in(client, path):
    assert links_to("login", client.get(path)) == {"/accounts/login/"}
