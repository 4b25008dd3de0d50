"""Pages that change by themselves, and what signing in or a ban then leads to."""

from playwright.sync_api import expect

from harness.client import PASSWORD
from tests.browser.pages import PHONE, assert_fits_and_is_accessible
from tests.browser.test_hand_page import finish_fair_hand


def test_signing_in_and_changing_language_keep_the_step_that_a_replay_has_reached(new_game, new_page):
    game = new_game()
    replay, page = f"{game.site.url}/hands/{finish_fair_hand(game)}/", new_page(PHONE)
    page.goto(replay)
    page.click("#forward")
    page.wait_for_url(f"{replay}?step=1")
    with page.expect_navigation(url=f"{replay}?step=1"):
        page.locator(".visitor-links button[value=en]").click()
    page.click("#back")
    page.wait_for_url(replay)
    page.click("#forward")
    page.click("#forward")
    page.wait_for_url(f"{replay}?step=2")
    page.get_by_role("link", name="Sign in").click()
    page.fill("[name=login]", game.player.name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(f"{replay}?step=2")


def test_a_player_banned_at_a_table_is_told_why(new_game):
    game = new_game(allow="403").open()
    game.site.sql(
        "UPDATE accounts_user SET is_active = 0, times_banned = 1, ban_reason = ? WHERE username = ?",
        "Gian lận",
        game.player.name,
    )
    game.wake()
    expect(game.page.locator("#ban-reason")).to_contain_text("Gian lận")
    assert_fits_and_is_accessible(game.page)
