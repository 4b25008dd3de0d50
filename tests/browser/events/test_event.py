"""A small event on phones, from its form to its podium."""

import re
import time
from collections import Counter

from playwright.sync_api import expect

from games import rules
from harness.client import Player
from harness.server import wait_for
from tests.browser.events.seating import play
from tests.browser.pages import DESKTOP, PHONE, assert_fits_and_is_accessible, sign_in_as, unused_name
from tests.browser.tables import SUITS, TablePage, hurry, run_of


def enter(page, path, name):
    guest = TablePage(page)
    guest.name = unused_name(name)
    page.goto(path)
    page.fill("[name=username]", guest.name)
    guest.press("#join")
    guest.sees("#now", "Bạn đã có tên")
    return guest


def taken_to_table(site, guests, number):
    """The table's code, and the guests in order of seat. Seat 0 is to lead, and can go out in two plays."""

    def newest():
        return site.sql("SELECT code FROM games_table WHERE roster->>'round' = ? AND deal_at", number)

    [(code,)] = wait_for(newest, what="the round's table")
    site.set_deal(code, SUITS[:3])
    site.set_table(code, deal_at=time.time() + 600, turn_seconds=600)  # A busy machine must not race them.
    for guest in guests:
        guest.sees("#stake", f"Vòng {number}")
    return code, sorted(
        guests, key=lambda g: g.page.locator("[data-place=bottom]").get_attribute("data-seat")
    )


def test_from_the_form_to_the_podium(site, new_page):
    organiser, television = TablePage(new_page(PHONE)), TablePage(new_page(DESKTOP))
    sign_in_as(organiser.page, Player(site.url).sign_up())
    organiser.page.goto("/events/new/")
    for name, value in (("name", "Tết nhà Nội"), ("rounds", "2"), ("hands", "1")):
        organiser.page.fill(f"[name={name}]", value)
    organiser.press("#more summary")
    organiser.press("#house-rules summary")
    organiser.page.check("[name=instant_wins][value=off]")
    assert_fits_and_is_accessible(organiser.page)
    organiser.press("#create")
    organiser.page.wait_for_url(re.compile(r"/events/\w{7}/"))
    path = organiser.page.input_value("#link")
    television.page.goto(f"{path}tv/")
    guests = [enter(new_page(PHONE), path, name) for name in ("Bà Nội", "Cô Ba", "Chú Tư")]
    guests[1].page.goto("/rules/")
    organiser.sees("#standings", guests[2].name)
    assert_fits_and_is_accessible(organiser.page)
    organiser.press("#start")

    code, seated = taken_to_table(site, guests, 1)
    seated[0].sees("#advice", "Chia khi cả bàn sẵn sàng")
    for guest in seated:
        guest.press("#ready")
    organiser.sees("#in-play", "Xem")
    for player, cards in zip(seated * 2, (run_of("S"), "pass", "pass", "2S"), strict=False):
        play(player, cards)
    seated[1].sees("#event-call", "vòng đấu bắt đầu")
    code, seated = taken_to_table(site, guests, 2)
    television.sees("#standings", "+61")
    for guest in seated:
        guest.press("#ready")
    for card in ("3S", "4S"):  # Seat 2 misses two turns.
        play(seated[0], card)
        play(seated[1], "pass")
        expect(seated[2].page.locator("#room")).to_contain_class("is-my-turn")
        hurry(site, code, 0)
    seated[0].sees(".seat[data-seat='2']", "Vắng")
    seated[2].shows("#absent")
    seated[2].press("#sort")
    seated[2].hides("#absent")
    for player, cards in zip(seated * 2, (run_of("S")[6:], "pass", "pass", "2S"), strict=False):
        play(player, cards)

    seated[0].sees("#advice", "xong vòng")
    seated[0].press("#to-lobby")
    totals = Counter()
    for (hand_id,) in site.sql(
        "SELECT h.id FROM games_hand h JOIN games_pairing p USING (table_id) GROUP BY 1"
    ):
        record = organiser.page.request.get(f"/hands/{hand_id}.json").json()
        totals.update(dict(zip(record["names"], rules.referee(record)["net"], strict=True)))
    for viewer in (seated[0], organiser, television):
        expect(viewer.page.locator("#podium li")).to_have_count(3)
        names, nets = (viewer.page.locator(f"#podium {part}").all_inner_texts() for part in ("bdi", "b"))
        assert [int(net.replace("−", "-")) for net in nets] == [totals[name] for name in names]
    for viewer in (seated[0], television):
        assert_fits_and_is_accessible(viewer.page)
    seated[0].page.goto("/history/")
    seated[0].sees("#entries", "Tết nhà Nội")


def test_a_table_whose_script_failed_to_load_tries_again(new_game):
    game = new_game(allow="net::ERR_FAILED")
    game.page.route("**/table/main.*.js", lambda route: route.abort(), times=1)
    game.open()
