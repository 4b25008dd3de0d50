"""Pages that are open away from the player's table, or across a change of account."""

import re

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.pages import PHONE, assert_accessible, sign_in_as, sign_up
from tests.browser.tables import MIXED, RUNS, TablePage


def test_every_other_page_calls_a_player_to_their_turn_without_moving(new_game):
    game = new_game().open().deal(RUNS, MIXED, lead=1)
    page, (rival,) = game.page, game.rivals
    watched = Player(game.site.url).sign_up().open_table()
    page.goto("/rules/")
    game.hides("#your-turn")
    heading = page.locator("h1").bounding_box()
    rival.move("3H")
    game.sees("#your-turn", "Tới lượt bạn")
    assert page.locator("h1").bounding_box() == heading

    for path in ("/history/", "/accounts/password/change/", f"/tables/{watched}/"):
        page.goto(path)
        game.sees("#your-turn", "giây")
        expect(page).to_have_title(re.compile("^● Tới lượt bạn"))
        if path == "/history/":  # The call is the same on each, and this page is short.
            assert_accessible(page)
    rival.until(lambda state: state["seats"][0]["offline"])
    game.press("#your-turn")
    game.sees("#advice", "Tới lượt bạn")
    game.hides("#your-turn")


def test_a_page_opened_earlier_learns_of_a_seat_taken_in_another_tab(new_game):
    game = new_game()
    game.player.post(f"/tables/{game.code}/leave/", form_at="/")
    early = TablePage(game.page.context.new_page())
    early.page.goto("/rules/")
    game.open().press("#sit")
    game.deal(RUNS, MIXED)
    early.sees("#your-turn", "Tới lượt bạn")
    game.play("3S")
    early.hides("#your-turn")
    expect(early.page).not_to_have_title(re.compile("Tới lượt bạn"))


def test_open_tabs_follow_a_sign_out_and_the_next_sign_in(new_game):
    game = new_game().open()
    other = game.page.context.new_page()
    other.goto("/accounts/logout/")
    other.get_by_role("main").get_by_role("button", name="Đăng xuất").click()
    game.shows("#invitation")
    name = sign_up(other)
    expect(game.page.locator("#room")).to_have_attribute("data-viewer", name)
    game.sees("#advice", "Bạn đang xem")


def test_a_hidden_page_follows_the_account_when_it_is_shown(new_page, site):
    tab = TablePage(new_page(PHONE))
    sign_in_as(tab.page, Player(site.url).sign_up())
    tab.page.goto("/rules/#clock")
    first = tab.page.get_attribute("body", "data-account")
    tab.set_hidden(True)
    sign_in_as(tab.page, Player(site.url).sign_up())
    tab.set_hidden(False)
    expect(tab.page.locator("body")).not_to_have_attribute("data-account", first)


def test_a_table_that_slept_through_a_change_of_account_does_not_connect_as_the_new_one(new_game):
    game = new_game().open()
    heir = Player(game.site.url).sign_up()
    game.set_hidden(True)
    sign_in_as(game.page, heir)
    frames = []
    game.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    # The page drops its socket on going into the Back button's cache, and connects again on coming out.
    for event in ("pagehide", "pageshow"):
        game.page.evaluate("(name) => dispatchEvent(new PageTransitionEvent(name, {persisted: true}))", event)
    game.sees("#line", "Bạn đã bị đăng xuất")
    game.shows("#line-sign-in")
    assert frames == []
    game.set_hidden(False)
    game.page.wait_for_url("/")
    game.press(".tabs [href='/me/']")
    expect(game.page.locator("#my-name")).to_have_text(heir.name)
