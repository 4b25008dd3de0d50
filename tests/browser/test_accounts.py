import re

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as, sign_up


def test_a_form_left_open_while_another_tab_changes_account_does_nothing_and_says_why(new_page, site):
    tab = new_page(PHONE)
    sign_in_as(tab, Player(site.url).sign_up())
    # Or the page would notice the change by itself, and be drawn again.
    tab.route("**/my-table.json", lambda route: route.fulfill(body="null"))
    tab.goto("/tables/new/")
    other = tab.context.new_page()
    other.goto("/accounts/logout/")
    other.get_by_role("main").get_by_role("button", name="Đăng xuất").click()
    sign_up(other, "Người Đến Sau")

    tab.get_by_role("main").locator("button.primary").click()
    expect(tab.get_by_role("status")).to_contain_text("trước khi bạn đăng nhập với tên Người Đến Sau")
    expect(tab).to_have_url(re.compile("/tables/new/$"))
    assert_fits_and_is_accessible(tab)
    seats = "SELECT 1 FROM games_seat JOIN accounts_user u ON u.id = user_id WHERE username = ?"
    assert site.sql(seats, "Người Đến Sau") == []
