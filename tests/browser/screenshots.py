"""Retakes the pictures of the README and the invitation: `python -m tests.browser.screenshots`."""

import tempfile
from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from harness.chromium import launch
from harness.client import Player
from harness.server import ROOT, Site
from tests.browser.pages import DESKTOP, PHONE, new_context, sign_in_as
from tests.browser.tables import FOUR_PAIRS, HIGH, MIXED, RUNS, Game, Rival

PICTURES = ROOT / "docs" / "pictures"

A_CLUB_WITH_A_PAST = """
from accounts.models import User
from harness.past_club import ClubHistory
faces = {"Cậu Hai": "tiger", "Dì Tư": "cat", "Bé Na": "pig", "Út Mới": "monkey"}
for name, avatar in faces.items():
    User.objects.filter(pk=User.objects.by_name(name).pk).update(avatar=avatar)
history = ClubHistory([User.objects.by_name(name) for name in faces], samples=20)
history.store(40)
club = history.table.club
club.name = "Nhà Ngoại"
club.save(update_fields=["name"])
print(club.code)
"""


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


def take_places(browser, site):
    """Chơi and Hội, for a member of a club where two others are waiting."""
    people = [Player(site.url, name).sign_up() for name in ("Cậu Hai", "Dì Tư", "Bé Na", "Út Mới")]
    club = f"/clubs/{site.shell(A_CLUB_WITH_A_PAST)}/"
    page = new_context(browser, site.url, PHONE, device_scale_factor=1.5).new_page()
    sign_in_as(page, people[0])
    with ExitStack() as sockets:
        for person in people[1:3]:
            table = person.post(f"{club}play/", form_at=club)
            Rival(person, urlsplit(table).path.split("/")[2], sockets).state()
        for name, path in (("play", "/"), ("community", "/community/")):
            page.goto(path)
            take(page, name)


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        browser = launch(playwright)
        take_preview(browser, site.url)
        take_places(browser, site)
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
        game.sockets.close()


if __name__ == "__main__":
    main()
