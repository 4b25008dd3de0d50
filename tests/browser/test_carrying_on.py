"""A guest who came in through a chat app's browser carries on in another."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_fits_and_is_accessible, unused_name


def test_from_a_taken_name_to_the_same_guest_by_the_pages_own_address(new_page):
    zalo, safari, name = new_page(PHONE), new_page(PHONE), unused_name("Bà Ngoại")
    for page in (zalo, safari):
        page.goto("/accounts/guest/?next=/history/")
        page.fill("[name=username]", name)
        page.click("#enter")
    safari.click("#is-that-you a")
    expect(safari.locator(".steps")).to_contain_text("Chơi tiếp ở trình duyệt khác")

    zalo.click(".tabs [href='/me/']")
    zalo.click("text=Chơi tiếp ở trình duyệt khác")
    zalo.click("#make-link")
    expect(zalo).to_have_url(zalo.input_value("#link"))
    assert_fits_and_is_accessible(zalo)

    safari.goto(zalo.url)  # as the app's "Open in browser" does
    safari.click("#carry-on")
    expect(safari).to_have_url("/me/")
    zalo.reload()
    for page in (zalo, safari):
        expect(page.locator("#my-name")).to_contain_text(name)
