"""Sharing one step of a private table's hand."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.browser.tables import SUITS, Rival, TablePage, run_of


def test_sharing_keeps_the_step_and_shows_a_link_that_opens_there_for_anyone(new_game, new_page):
    game = new_game(form={"instant_wins": "off", "private": "on"})
    page, [rival] = game.page, game.rivals
    host = Rival(game.player, game.code, game.sockets)
    game.player.post("/my-data/avatar/", form_at="/accounts/password/change/", avatar="tiger")
    game.site.set_deal(game.code, SUITS[:2])
    for player in (host, rival):
        player.do("ready")
    host.until(lambda state: state["hand"])
    for player, action in ((host, run_of("S")), (rival, "pass"), (host, "2S")):
        player.move(action)
    hand = host.until(lambda state: "chips" in (state["hand"]["result"] or ()))["hand"]["id"]

    page.goto(f"/hands/{hand}/?step=1")
    game.sees("#caption", "1/3")
    game.hides("#link")
    game.press("#forward")
    game.sees("#caption", "2/3")
    game.press("#sharing button")
    expect(page.locator("#link")).to_have_value(f"{game.site.url}/hands/{hand}/?step=2")
    expect(page.locator("#link")).to_be_in_viewport()

    stranger = TablePage(new_page(PHONE))
    stranger.page.goto(page.input_value("#link"))
    stranger.sees("#caption", "2/3")
    expect(stranger.page.locator(".seat[data-seat='0'] use[href$='#tiger']")).to_have_count(1)
