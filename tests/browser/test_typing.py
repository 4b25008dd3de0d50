"""Chat, keys and the table code, as phones and Vietnamese keyboards type them."""

import unicodedata

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.pages import DESKTOP, sign_in_as
from tests.browser.tables import MIXED, RUNS


def compose(page, text):
    """Leaves `text` unfinished in the focused field, as an input method does."""
    composition = {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
    page.context.new_cdp_session(page).send("Input.imeSetComposition", composition)


def test_chat_sends_an_unfinished_word_and_200_characters_of_any_kind(new_game):
    game = new_game().open()
    page, field = game.page, game.page.locator("#chat-text")
    game.press("#chat-toggle")
    field.focus()
    page.keyboard.insert_text("xin ")
    compose(page, "chào")
    field.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    game.press("#chat-send")
    game.sees("#chat-log", "xin chào")
    expect(field).to_have_value("")
    expect(field).to_be_focused()

    longest = "😀" * 150 + "ệ" * 50
    page.keyboard.insert_text(unicodedata.normalize("NFD", longest) + "!")
    page.keyboard.press("Enter")
    game.sees("#flash", "tối đa 200 ký tự")
    game.sees("#chat-count", "201/200")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator(".chat-words")).to_have_count(2)
    assert unicodedata.normalize("NFC", page.locator(".chat-words").last.text_content()) == longest


def test_chat_holds_still_while_older_lines_are_read(new_game):
    game = new_game(players=4).open()
    game.press("#chat-toggle")
    log = game.page.locator("#chat-log")
    for rival in game.rivals:
        rival.do("chat", text="chuyện dài " * 17)
    expect(log.locator("li")).to_have_count(3)
    assert log.evaluate("(log) => log.scrollTop") > 20
    log.evaluate("(log) => (log.scrollTop = 5)")
    game.rivals[0].do("chat", text="tin mới")
    game.shows("#chat-newer")
    assert log.evaluate("(log) => log.scrollTop") == 5
    game.press("#chat-newer")
    expect(log.locator("li").last).to_be_in_viewport()


def test_a_mute_belongs_to_the_account_that_made_it(new_game):
    game = new_game().open()
    game.rivals[0].do("chat", text="alô")
    game.press(".seat[data-seat='1'] button")
    game.press("#seat-menu >> text=Tắt chat người này")
    for player, heard in ((Player(game.site.url).sign_up(), True), (game.player, False)):
        sign_in_as(game.page, player)
        game.open().press("#chat-toggle")
        expect(game.page.locator("#chat-log li")).to_have_count(1)
        expect(game.page.locator("#chat-log li")).to_be_visible(visible=heard)


def test_a_shortcut_works_through_an_input_method(new_game):
    game = new_game(DESKTOP).open().deal(RUNS, MIXED)
    game.page.dispatch_event("body", "keydown", {"key": "Process", "code": "KeyS", "isComposing": True})
    expect(game.page.locator("#sort")).to_have_attribute("aria-pressed", "true")


def test_a_table_code_is_sent_as_telex_typed_it(new_page, site):
    page = new_page()
    sign_in_as(page, Player(site.url).sign_up())
    page.goto("/")
    page.focus("[name=code]")
    compose(page, "ẠUVGC")
    page.click(".code-box button")
    page.wait_for_url("**/*code=%E1%BA%A0UVGC")
