"""Retakes the pictures of the README and the invitation: `python -m tests.browser.screenshots`."""

import tempfile

from playwright.sync_api import sync_playwright

from harness.chromium import launch
from harness.server import ROOT, Site
from tests.browser.pages import DESKTOP, PHONE, new_context
from tests.browser.tables import FOUR_PAIRS, HIGH, MIXED, RUNS, Game

PICTURES = ROOT / "docs" / "pictures"


def take(page, name):
    page.wait_for_timeout(600)
    page.screenshot(path=PICTURES / f"{name}.jpg", quality=85)


def take_preview(browser, url):
    """The picture that a chat app shows with a table's link: the first page's, without its buttons."""
    device = {"viewport": {"width": 1200, "height": 630}}
    page = new_context(browser, url, device, bypass_csp=True).new_page()
    page.goto("/")
    page.add_style_tag(
        content=".masthead, .colophon, .page > :not(.hero), .ways, .pitch > p { display: none !important }"
        " .page { justify-content: center } .pitch h1 { font-size: 5rem }"
        " #content .hero { --card-width: 10rem; grid-template-columns: 1fr; padding: 3rem }"
    )
    page.wait_for_timeout(600)
    page.screenshot(path=ROOT / "games/static/site/icons/preview.jpg", quality=85)


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        browser = launch(playwright)
        take_preview(browser, site.url)
        page = new_context(browser, site.url, PHONE, device_scale_factor=1.5).new_page()
        game = Game(site, page, ("Bình", "An", "Chú Tư", "Mai"))
        game.open().deal(RUNS, FOUR_PAIRS, MIXED, HIGH, lead=2)
        an, tu, mai = game.rivals
        tu.move("3H 4H 5H")
        mai.move("7H 8H 9H")
        site.set_table(game.code, turn_seconds=30)
        site.sql("UPDATE games_table SET deadline = strftime('%s') + 24, version = version + 1")
        game.sees("#advice", "Tới lượt bạn")
        game.tap("10H")
        page.evaluate("document.getElementById('wager-note').hidden = true")
        page.wait_for_timeout(1500)
        take(page, "table")
        page.set_viewport_size(DESKTOP["viewport"])
        take(page, "desktop")
        page.set_viewport_size(PHONE["viewport"])

        game.play("9D 10H JS")
        for rival, action in [(an, "pass"), (tu, "pass"), (mai, "10D JD QC")]:
            rival.move(action)
        game.press("#pass")
        mai.move("JH QD KD AC")
        game.press("#pass")
        an.move("pass")
        tu.move("pass")
        mai.move("KH")
        game.play("2H")
        an.move("3C 3D 4S 4D 5S 5C 6S 6C")
        for cards in ("7C 8S 9S", "2S", "JC"):
            tu.move("pass")
            mai.move("pass")
            game.press("#pass")
            an.move(cards)
        game.shows(".bill-net[data-settled] >> nth=0")
        take(page, "bill")
        page.goto(f"/hands/{an.state()['hand']['id']}/?step=13")
        take(page, "replay")
        game.sockets.close()


if __name__ == "__main__":
    main()
