"""A bot account, as the people at its table see it."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, sign_in_as
from tests.browser.tables import SUITS, Rival, run_of
from tests.support.programs import new_bot_account


def test_the_host_allows_programs_and_the_one_that_sits_down_is_marked(new_game, new_page, site):
    game = new_game(players=1, form={"instant_wins": "off"}).open()
    game.press("#open-host")
    game.press("#change-terms")
    game.press("[name=programs]")
    game.press("#save-terms")
    game.sees("#terms", "Nhận tài khoản bot")
    owner, _token = new_bot_account(site.url)
    lobby = new_page(PHONE)
    sign_in_as(lobby, owner)
    lobby.goto("/")
    row = lobby.locator(f"[data-code='{game.code}']")
    expect(row.locator(".programs")).to_be_visible()
    program = Rival(owner, game.code, game.sockets)
    program.do("sit")
    game.rivals.append(program)
    game.sees(".seat[data-seat='1'] .seat-mark", "bot")
    program.do("chat", text="chào")
    expect(game.page.locator("#chat-log")).to_contain_text(f"{program.name} (bot) chào")
    game.deal(SUITS[0], SUITS[3], lead=1)
    program.move("2H")
    game.sees_pile("2H")
    game.press("#pass")
    program.move(run_of("H"))
    game.sees(".bill-player[data-seat='1'] .bill-name small", "bot")
    game.sees("#result-title", f"{program.name} (bot) thắng")
    assert_accessible(game.page)
    hand = program.state()["hand"]["id"]
    program.do("leave")
    expect(game.page.locator("body")).to_contain_text(f"{program.name} (bot) rời bàn")
    game.page.goto(f"/hands/{hand}/")
    game.sees(".seat[data-seat='1'] .seat-mark", "bot")
    game.sees(".bill-player[data-seat='1'] .bill-name small", "bot")
