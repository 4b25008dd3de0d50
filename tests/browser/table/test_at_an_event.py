"""An entrant's pages while they wait and while they sit."""

import re
from urllib.parse import urlsplit

from harness.client import Player
from tests.browser.pages import PHONE, sign_in_as
from tests.browser.phones.test_comforts import COUNT_LOCKS
from tests.browser.tables import TablePage


def test_the_screen_stays_on_and_the_standings_open_without_giving_up_the_seat(site, new_page):
    organiser, *_, entrant = entrants = [Player(site.url).sign_up() for _ in range(3)]
    event = urlsplit(organiser.post("/events/new/", name="Giải", rounds=1, hands=1, minutes=30)).path
    for player in entrants:
        player.post(f"{event}join/", form_at=event)
    page = new_page(PHONE)
    sign_in_as(page, entrant)
    page.add_init_script(COUNT_LOCKS)
    for path in (f"{event}tv/", event):
        page.goto(path)
        page.wait_for_function("() => locks.size === 1")

    organiser.post(f"{event}start/", form_at=event)
    page.wait_for_url(re.compile("/tables/"))
    table = TablePage(page)
    table.shows("#ready")
    with page.context.expect_page() as opened:
        table.press("#to-standings")
    standings = TablePage(opened.value)
    # It has heard the call to the table, and stays where it is.
    standings.page.wait_for_function(
        "() => Object.keys(sessionStorage).some((key) => key.endsWith('taken-to'))"
    )
    standings.hides("#event-call")
    standings.shows("#standings")
    table.press("#ready")
    table.shows("#unready")
