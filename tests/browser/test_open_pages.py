"""A page that is left open, or redrawn in part, stays true."""

import json
import time
from datetime import date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from harness.client import Player
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import SUITS, run_of


def test_an_events_time_is_the_readers_own_also_once_it_is_redrawn(site, new_page):
    organiser, day = Player(site.url).sign_up(), date.today() + timedelta(days=3)
    tokyo = new_page(language="en", timezone_id="Asia/Tokyo")
    saigon = new_page(timezone_id="Asia/Ho_Chi_Minh")
    sign_in_as(saigon, organiser)
    saigon.goto("/events/new/")
    saigon.fill("[name=name]", "Tết")
    saigon.eval_on_selector("[name=starts_at]", "(field, at) => (field.value = at)", f"{day}T19:30")
    saigon.press("[name=name]", "Enter")
    expect(saigon.locator("#now time")).to_contain_text(f", 19:30 {day:%d/%m/%Y}")
    tokyo.goto(f"{saigon.url}tv/")
    expect(tokyo.locator("#now time")).to_contain_text(f"{day.year}, 21:30 GMT+9")

    tokyo.eval_on_selector("#now", "(part) => part.setAttribute('data-old', '')")
    path = saigon.url.removeprefix(site.url)
    for _ in range(3):  # enough to start, which the part says
        Player(site.url).sign_up().post(f"{path}join/", form_at=path)
    expect(tokyo.locator("#now:not([data-old]) time")).to_contain_text(f"{day.year}, 21:30 GMT+9")


def test_a_near_day_is_named_as_a_person_would_and_changes_at_midnight(site, new_page):
    page = new_page(timezone_id="Asia/Ho_Chi_Minh")
    page.goto(f"/players/{Player(site.url).sign_up().name}/")
    joined = page.locator("time[title]")
    at = datetime.fromisoformat(joined.get_attribute("datetime"))
    for days, day in ((0, "hôm nay"), (1, "hôm qua"), (2, f"{at:%d/%m/%Y}")):
        page.clock.set_fixed_time(at + timedelta(days=days))
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(joined).to_have_text(f"{at:%H:%M} {day}")


def test_a_leavers_lobby_tells_what_the_hand_cost_and_the_replay_that_they_left(new_game):
    game = new_game(PHONE, language="en")
    game.site.set_table(game.code, house_rules=json.dumps({"instant_wins": "off"}))
    game.open().deal(*SUITS[:2], lead=1)
    page, [rival] = game.page, game.rivals
    game.press("#leave")
    game.press("#leave-now")
    game.sees("#left-hands", "still being played")
    game.sees("#balance", "50,000")
    rival.move(run_of("C"))
    rival.move("2C")
    game.sees("#left-results", "has ended: −2,900 chips")
    game.sees("#balance", "47,100")
    expect(page.locator("#left-hands p")).to_have_count(0)
    assert_fits_and_is_accessible(page)
    game.press("#left-results a")
    page.click("#moves [data-step='2']")
    game.sees("#caption", "had left, and so passed")
    assert "out of time" not in page.inner_text("main").lower()


@pytest.mark.parametrize("path", ["/daily/", "/leaderboard/?period=week"])
def test_a_page_about_today_is_drawn_again_after_midnight(new_page, path):
    page = new_page()
    page.clock.install()
    page.goto(path)
    midnight = float(page.get_attribute("#midnight", "data-at"))
    assert 0 < midnight - time.time() <= 24 * 3600 and (midnight + 7 * 3600) % (24 * 3600) == 0
    # The shared server's day cannot end, so its answer is changed on the way.
    page.route("**/my-table.json", lambda route: route.fulfill(json={"user": None, "now": midnight}), times=1)
    with page.expect_event("load"):
        page.clock.fast_forward("25:00:00")
