"""Every page around the table fits a phone and passes axe-core."""

import re

import pytest
from playwright.sync_api import expect

from harness.client import PASSWORD, Player
from tests.browser.pages import PHONE, PHONE_SIDEWAYS, assert_fits_and_is_accessible, sign_in_as, unused_name


@pytest.mark.parametrize(("device", "language"), [(PHONE, "vi"), (PHONE_SIDEWAYS, "en")])
def test_a_visitors_pages_fit_and_are_accessible(new_page, device, language):
    page = new_page(device, language=language, allow="404.*/nothing/")
    for path in ("/", "/rules/", "/accounts/signup/", "/accounts/password/reset/", "/nothing/"):
        assert_fits_and_is_accessible(page, path)
    page.goto("/accounts/login/")
    page.fill("[name=login]", "nobody")
    page.fill("[name=password]", "wrong")
    page.locator("main [type=submit]").tap()
    expect(page.get_by_role("alert")).to_be_visible()
    assert_fits_and_is_accessible(page)


def test_a_players_pages_fit_and_are_accessible(new_page, site):
    page = new_page(PHONE)
    sign_in_as(page, Player(site.url).sign_up()).open_table(private="on")
    for path in (
        "/me/",
        "/play/now/",
        "/accounts/password/change/",
        "/accounts/2fa/",
        "/accounts/2fa/totp/activate/",
    ):
        assert_fits_and_is_accessible(page, path)
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Hiện").tap()
    expect(page.locator("[name=password]")).to_have_attribute("type", "text")
    page.get_by_role("button", name="Xác nhận").tap()
    expect(page.get_by_alt_text("Mã QR")).to_be_visible()
    assert_fits_and_is_accessible(page)

    page.locator(".tabs [href='/me/']").tap()
    page.get_by_role("button", name="Đăng xuất").tap()
    expect(page.get_by_role("link", name="Đăng nhập")).to_be_visible()


def test_the_ways_back_from_help_and_from_a_refused_form(new_page):
    page = new_page(PHONE)
    page.goto("/accounts/guest/")
    page.fill("[name=username]", "<>")
    page.tap("#enter")
    expect(page.locator(".errorlist")).to_be_visible()
    page.tap("footer [href='/help/']")
    page.tap("#topics [href='/help/clubs/']")
    page.tap(".way-back[href='/help/']")
    expect(page.locator(".way-back")).to_have_attribute("href", re.compile("/accounts/guest/$"))
    expect(page.locator(".way-back")).to_have_text("Quay lại")
    with page.expect_request("**/accounts/guest/") as asked:
        page.evaluate("history.go(-3)")
    assert asked.value.method == "GET"
    expect(page.locator("#enter")).to_be_visible()

    page.goto("/accounts/guest/?next=/help/")
    page.fill("[name=username]", unused_name("Khách"))
    page.tap("#enter")
    page.wait_for_url(lambda url: url.endswith("/help/") and "next" not in url)
    expect(page.locator(".way-back")).to_have_attribute("href", "/practice/")
    page.goto("/tables/new/")
    page.tap("#house-rules summary")
    with page.expect_popup() as opened:
        page.tap("#read-rules")
    opened.value.wait_for_load_state()
    expect(opened.value.locator(".way-back")).not_to_have_text("Quay lại")
