"""A page left open in one tab while another signs in or out."""

import re

import pytest
from django.test import Client

from accounts.models import User
from accounts.players import create_player
from games.models import Table
from tests.accounts.conftest import PASSWORD, signed_in_as

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]
ORIGIN = "http://testserver"


class Tab:
    def __init__(self, browser, page):
        self.browser, self.page = browser, page
        self.token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]

    def send(self, action=None, headers=(), **fields):
        headers = {"Origin": ORIGIN, "Referer": ORIGIN + self.page, **dict(headers)}
        fields = {"csrfmiddlewaretoken": self.token, **fields}
        return self.browser.post(action or self.page, fields, headers=headers, follow=True)


@pytest.fixture
def browser():
    for name in ("an", "chi"):
        create_player(name, PASSWORD)
    return Client(enforce_csrf_checks=True)


def switch_to(browser, name):
    Tab(browser, "/rules/").send("/accounts/logout/")
    if name:
        Tab(browser, "/accounts/login/").send(login=name, password=PASSWORD)


def landing(response):
    assert response.status_code == 200
    return response.request["PATH_INFO"]


@pytest.mark.parametrize(
    ("page", "action", "fields"),
    [
        ("/", "/play/bots/", {}),
        ("/", "/relief/", {}),
        ("/tables/new/", None, {"stake": 100, "seats": 4}),
        ("/my-data/close/", None, {"password": PASSWORD}),
        ("/accounts/email/", None, {"password": PASSWORD, "email": "a@b.vn"}),
        ("/wallet/", "/accounts/logout/", {}),
    ],
)
def test_nothing_is_done_for_another_account_than_the_page_showed(browser, page, action, fields):
    switch_to(browser, "an")
    tab = Tab(browser, page)
    switch_to(browser, "chi")
    before = list(User.objects.order_by("pk").values())
    response = tab.send(action, **fields)
    assert landing(response) == page and "before you signed in as chi" in response.text
    assert signed_in_as(browser) == User.objects.get(username="chi").pk
    assert list(User.objects.order_by("pk").values()) == before and not Table.objects.exists()


@pytest.mark.parametrize("form", ["login", "signup"])
def test_a_sign_in_form_sent_when_already_signed_in_goes_on_to_where_it_was_going(browser, form):
    tab = Tab(browser, f"/accounts/{form}/?next=/wallet/")
    switch_to(browser, "chi")
    response = tab.send(login="an", password=PASSWORD, username="new", password1=PASSWORD)
    assert landing(response) == "/wallet/" and "signed in as chi" in response.text
    assert User.objects.count() == 2


def test_a_sign_in_form_from_before_somebody_came_and_went_is_shown_afresh(browser):
    tab = Tab(browser, "/accounts/login/")
    switch_to(browser, "chi")
    switch_to(browser, None)
    response = tab.send(login="an", password=PASSWORD)
    assert landing(response) == "/accounts/login/" and "before you signed out" in response.text


@pytest.mark.parametrize(
    ("action", "ends_at"),
    [("/accounts/logout/", "/"), ("/relief/", "/accounts/login/"), ("/tables/new/", "/accounts/login/")],
)
def test_a_form_sent_after_signing_out_ends_on_a_page(browser, action, ends_at):
    switch_to(browser, "an")
    tab = Tab(browser, "/")
    switch_to(browser, None)
    assert landing(tab.send(action)) == ends_at


@pytest.mark.parametrize("referer", ["", "https://other.invalid/", f"{ORIGIN}/relief/", "http://["])
def test_without_a_page_to_go_back_to_it_leads_to_the_lobby(browser, referer):
    tab = Tab(browser, "/")
    switch_to(browser, "chi")
    assert landing(tab.send("/relief/", {"Referer": referer})) == "/"


def test_a_script_is_told_in_json(browser):
    tab = Tab(browser, "/")
    switch_to(browser, "chi")
    for headers in ({"Sec-Fetch-Dest": "empty"}, {"Accept": "application/json"}):
        response = tab.send("/hands/x/advice/", headers)
        assert response.status_code == 403 and "signed in as chi" in response.json()["message"]


def test_a_form_from_another_site_or_without_a_token_is_still_forbidden(browser):
    tab = Tab(browser, "/")
    switch_to(browser, "chi")
    assert tab.send("/relief/", {"Origin": "https://other.invalid"}).status_code == 403
    assert browser.post("/relief/").status_code == 403
    browser.cookies.clear()
    assert tab.send("/relief/").status_code == 403


@pytest.mark.parametrize(
    "target",
    ["/relief/", "/tables/AB/sit/", "/hands/x/share/?a=1", f"{ORIGIN}/relief/", "/accounts/logout/"],
)
def test_next_never_leads_to_an_address_that_is_only_for_a_form(browser, target):
    assert landing(Tab(browser, "/accounts/login/").send(login="an", password=PASSWORD, next=target)) == "/"
    assert landing(browser.get("/accounts/signup/", {"next": target}, follow=True)) == "/"
