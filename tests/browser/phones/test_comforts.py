"""The headings' font, and the screen that stays on."""

import unicodedata

from harness.client import Player
from tests.browser.pages import PHONE, sign_in_as
from tests.browser.tables import TablePage

TONES = ["", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323"]
LETTERS = unicodedata.normalize(
    "NFC", "đ" + "".join(vowel + tone for vowel in "aăâeêioôơuưy" for tone in TONES)
)

# Headless Chromium has no screen to keep on.
COUNT_LOCKS = """
    window.locks = new Set();
    navigator.wakeLock.request = async () => {
        const lock = new EventTarget();
        lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
        locks.add(lock);
        return lock;
    };
"""


def test_a_heading_draws_every_vietnamese_letter_in_our_font(new_page):
    page = new_page(PHONE)
    page.goto("/accounts/login/")
    page.locator("h1").evaluate("(heading, text) => (heading.textContent = text)", LETTERS + LETTERS.upper())
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    devtools = page.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    heading = devtools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = devtools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert [(font["isCustomFont"], font["glyphCount"]) for font in fonts] == [(True, 2 * len(LETTERS))]


def test_the_screen_stays_on_in_line_and_in_a_seat_but_not_for_a_watcher(new_game, new_page):
    game = new_game()
    page = new_page(PHONE)
    page.add_init_script(COUNT_LOCKS)
    sign_in_as(page, Player(game.site.url).sign_up())
    page.goto(game.path)
    visitor = TablePage(page)

    def holds(count):
        page.wait_for_function("(count) => locks.size === count", arg=count)

    visitor.shows("#join-queue")
    holds(0)
    visitor.press("#join-queue")
    holds(1)
    visitor.press("#leave-queue")
    holds(0)

    game.rivals[0].do("leave")
    visitor.press("#sit")
    holds(1)
    page.evaluate("locks.forEach((lock) => lock.release())")  # as a browser does to a hidden page
    visitor.set_hidden(True)
    holds(0)
    visitor.set_hidden(False)
    holds(1)
