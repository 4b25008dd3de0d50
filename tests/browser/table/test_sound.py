"""Sound without a tap on the table itself."""

from harness.client import Player
from tests.browser.pages import PHONE, sign_in_as
from tests.browser.tables import TablePage

# Whatever Playwright asks of a page counts as a tap, so the page reports by itself.
REPORT = """
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            setInterval(() => {
                const control = document.getElementById("sound-on").hidden ? "no control" : "control";
                console.log(`${this.state}, ${control}`);
            }, 100);
        }
    };
"""


def test_a_table_sounds_after_a_tap_on_the_way_there_and_otherwise_asks_for_one(site, new_page):
    page = new_page(PHONE, sound=True)
    page.add_init_script(REPORT)
    player = sign_in_as(page, Player(site.url).sign_up())
    code = player.open_table()

    def reports(text):
        page.wait_for_event("console", lambda line: line.text == text)

    page.goto(f"/tables/{code}/")
    reports("suspended, control")
    TablePage(page).press("#sound-on")
    reports("running, no control")

    page.goto("/")
    TablePage(page).press("[data-kind=table] #take-offer")
    page.wait_for_url(f"/tables/{code}/", wait_until="commit")
    reports("running, no control")
