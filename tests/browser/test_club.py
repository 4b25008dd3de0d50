"""A club on phones, from its form through two evenings and a night to a season's podium."""

import time
from collections import Counter
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from games import rules
from harness.client import Player
from harness.server import Site, wait_for
from tests.browser.events.test_event import play
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import SLOW_TURN, SUITS, TablePage, run_of

GUESTS = ("Bà Ngoại", "Dì Tư", "Cậu Út", "Mợ Năm", "Bé Na")
# Their clocks are 25 hours apart, so a restart from one to the other begins another evening.
FIRST_ZONE, NEXT_ZONE = "Pacific/Pago_Pago", "Pacific/Kiritimati"


def found(leader):
    leader.page.goto("/community/")
    leader.press("#found")
    leader.page.fill("[name=name]", "Nhà Ngoại")
    leader.press("#terms > summary")
    leader.press("#house-rules summary")
    leader.page.check("[name=instant_wins][value=off]")
    leader.page.check("[name=turn_seconds][value='0']")
    leader.press("#found")
    link = leader.page.input_value("#link")
    assert_fits_and_is_accessible(leader.page)
    return link


def join(page, link, name):
    guest = TablePage(page)
    page.goto(link)
    page.fill("[name=username]", name)
    guest.press("#join")
    guest.shows("#members")
    return guest


def sit(player, button="#play"):
    """One tap. Returns the code of the table at which they then have a seat."""
    player.press(button)
    player.shows("#ready")
    return player.page.locator("#room").get_attribute("data-code")


def play_a_hand(site, code, seated, winner):
    """Whoever has the seat `winner` holds the spades, and goes out in two plays."""
    site.set_deal(code, [SUITS[(seat - winner) % 4] for seat in range(4)], winner)
    for player in seated:
        player.press("#ready")
    first, *others = seated[winner:] + seated[:winner]
    play(first, run_of("S"))
    for player in others:
        play(player, "pass")
    play(first, "2S")
    wait_for(lambda: not site.sql("SELECT 1 FROM games_hand WHERE settled_at IS NULL"), what="the settlement")


def go_home(players):
    for player in players:
        player.press("#leave")
        player.shows("#members")
        player.page.goto("about:blank")


def first_evening(site, leader, guests):
    leader.page.goto("/rules/")
    code = sit(guests[0])
    leader.sees("#club-notice", "Bà Ngoại đang chờ")
    assert {sit(guest) for guest in guests[1:3]} == {code}
    leader.page.goto("/community/")
    leader.sees(".club-seats", "Cậu Út")
    assert sit(guests[3]) == code
    leader.sees("#play", "Mở thêm bàn")
    guests[4].sees("#play", "Mở thêm bàn")
    assert_fits_and_is_accessible(guests[4].page)
    second = sit(guests[4])
    leader.sees("#play", "Vào bàn")
    assert sit(leader) == second != code
    play_a_hand(site, code, guests[:4], winner=0)
    play_a_hand(site, second, [guests[4], leader], winner=0)
    go_home([*guests, leader])


def schedule_a_night(leader, link, coming):
    leader.page.goto(link)
    leader.press("#new-night")
    at = (datetime.now(UTC) + timedelta(days=3)).strftime("%Y-%m-%dT20:00")
    for name, value in (("name", "Tối thứ Bảy"), ("starts_at", at), ("rounds", "1"), ("hands", "1")):
        leader.page.fill(f"[name={name}]", value)
    leader.page.check("[name=weekly]")
    leader.press("#create")
    leader.page.wait_for_url(lambda url: "/events/new/" not in url)
    for guest in coming:
        guest.page.goto(link)
        guest.press("[id^=coming-]")
        expect(guest.page.locator("[id^=not-coming-]")).to_be_in_viewport()
        assert guest.page.url.endswith("#nights")


def play_the_night(site, entrants):
    site.sql("UPDATE games_event SET starts_at = datetime('now'), due_at = ?", time.time())
    [(code,)] = wait_for(lambda: site.sql("SELECT code FROM games_table WHERE roster NOT NULL AND deal_at"))
    site.set_table(
        code, deal_at=time.time() + 600, turn_seconds=SLOW_TURN
    )  # A busy machine must not race them.
    for entrant in entrants:
        entrant.sees("#stake", "Vòng 1")
    seated = sorted(
        entrants, key=lambda one: one.page.locator("[data-place=bottom]").get_attribute("data-seat")
    )
    play_a_hand(site, code, seated, winner=seated.index(entrants[0]))


def podium_by_the_referee(site, member):
    nets, hands = Counter(), site.sql("SELECT id FROM games_hand")
    assert len(hands) == 4
    for (hand_id,) in hands:
        record = member.page.request.get(f"/hands/{hand_id}.json").json()
        nets.update(
            {
                name: net
                for name, net in zip(record["names"], rules.referee(record)["net"], strict=True)
                if name
            }
        )
    placed = {(1 + sum(other > net for other in nets.values()), name, net) for name, net in nets.items()}
    return {row for row in placed if row[0] <= 3}


def test_a_family_keeps_one_link_from_its_first_evening_to_a_seasons_podium(tmp_path, new_page):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings", "TIENLEN_TIME_ZONE": FIRST_ZONE}
    with Site(tmp_path, **settings) as site:
        leader = TablePage(new_page(PHONE, url=site.url))
        sign_in_as(leader.page, Player(site.url, "Cậu Hai").sign_up())
        link = found(leader)
        guests = [join(new_page(PHONE, url=site.url), link, name) for name in GUESTS]
        first_evening(site, leader, guests)
        schedule_a_night(leader, link, guests[2:])
        for player in (leader, *guests[2:]):
            player.page.goto("about:blank")

        site.kill()
        site.environment["TIENLEN_TIME_ZONE"] = NEXT_ZONE
        site.start()

        for guest in guests:
            guest.page.goto(link)
        [code] = {sit(guest) for guest in guests[:2]}
        play_a_hand(site, code, guests[:2], winner=1)
        go_home(guests[:2])
        play_the_night(site, guests[2:])
        for guest in guests[2:]:
            guest.page.goto("about:blank")

        leader.page.goto(link)
        leader.shows("[id^=coming-]")  # for next week's
        leader.press("#whole-season")
        expect(leader.page.locator("#evenings li")).to_have_count(2)
        leader.press("#end-season")
        leader.press("#confirm")
        leader.page.wait_for_url("**/seasons/1/")  # The page that asks has a podium too.
        leader.shows("#podium")
        shown = {
            (
                int(step.get_attribute("data-place")),
                step.locator("bdi").inner_text(),
                int(step.locator("b").inner_text().replace("−", "-")),
            )
            for step in leader.page.locator("#podium li").all()
        }
        assert shown == podium_by_the_referee(site, guests[0])
        assert_fits_and_is_accessible(leader.page)
        leader.page.goto("about:blank")
