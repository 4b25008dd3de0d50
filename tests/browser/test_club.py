"""A club from its form through two evenings and a night to a season's podium. Half of it is on phones."""

import time
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games import rules
from harness.client import Player
from harness.server import Site, wait_for
from tests.browser.events.seating import come_to_round, get_ready, play, seat_of
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import SUITS, Rival, TablePage, join_as_guest, run_of

WITHOUT_PHONES = ("Dì Tư", "Cậu Út", "Mợ Năm")
# Each pair's clocks are a day apart, so a restart from one to the other begins another evening.
# An evening also ends at 5 in the morning, which is 17:00 UTC for the first pair and 15:00 for the second.
ZONES = ("Etc/GMT+12", "Etc/GMT-12"), ("Pacific/Honolulu", "Pacific/Kiritimati")
FIRST_ZONE, NEXT_ZONE = ZONES[datetime.now(UTC).hour in (16, 17)]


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


def sit_down_at(code, member, link, sockets):
    """What the same button does, for a member with no browser. It must lead to the table `code`."""
    club = urlsplit(link).path
    assert member.post(f"{club}play/", form_at=club).split("/")[-2] == code
    return Rival(member, code, sockets)


def play_a_hand(site, code, players, winner):
    """The winner holds the spades, and goes out in two plays."""
    lead = seat_of(winner)
    first, *others = sorted(players, key=lambda player: (seat_of(player) - lead) % 4)
    site.set_deal(code, [SUITS[(seat - lead) % 4] for seat in range(4)], lead)
    for player in players:
        get_ready(player)
    play(first, run_of("S"))
    for player in others:
        play(player, "pass")
    play(first, "2S")
    wait_for(lambda: not site.sql("SELECT 1 FROM games_hand WHERE settled_at IS NULL"), what="the settlement")


def go_home(phones, rivals):
    for player in phones:
        player.shows(".bill-net[data-settled] >> nth=0")
        player.press("#leave")
        player.shows("#members")
        player.page.goto("about:blank")
    for rival in rivals:
        rival.do("leave")


def first_evening(site, link, leader, grandma, child, others):
    leader.page.goto("/rules/")
    code = sit(grandma)
    leader.sees("#club-notice", "Bà Ngoại đang chờ")
    with ExitStack() as sockets:
        rivals = [sit_down_at(code, member, link, sockets) for member in others[:2]]
        leader.page.goto("/community/")
        leader.sees(".club-seats", "Cậu Út")
        rivals.append(sit_down_at(code, others[2], link, sockets))
        leader.sees("#play", "Mở thêm bàn")
        child.sees("#play", "Mở thêm bàn")
        assert_fits_and_is_accessible(child.page)
        second = sit(child)
        leader.sees("#play", "Vào bàn")
        assert sit(leader) == second != code
        play_a_hand(site, code, [grandma, *rivals], winner=grandma)
        play_a_hand(site, second, [child, leader], winner=child)
        go_home([grandma, child, leader], rivals)


def second_evening(site, link, grandma, aunt):
    code = sit(grandma)
    with ExitStack() as sockets:
        rival = sit_down_at(code, aunt, link, sockets)
        play_a_hand(site, code, [grandma, rival], winner=rival)
        go_home([grandma], [rival])


def schedule_a_night(leader, link, child, others):
    leader.page.goto(link)
    leader.press("#new-night")
    at = (datetime.now(UTC) + timedelta(days=3)).strftime("%Y-%m-%dT20:00")
    for name, value in (("name", "Tối thứ Bảy"), ("starts_at", at), ("rounds", "1"), ("hands", "1")):
        leader.page.fill(f"[name={name}]", value)
    leader.page.check("[name=weekly]")
    leader.press("#create")
    leader.page.wait_for_url(lambda url: "/events/new/" not in url)
    night = urlsplit(leader.page.url).path
    for member in others:
        member.post(f"{night}join/", form_at=night)
    child.page.goto(link)
    child.press("[id^=coming-]")
    expect(child.page.locator("[id^=not-coming-]")).to_be_in_viewport()
    assert child.page.url.endswith("#nights")


def play_the_night(site, entrants):
    site.sql("UPDATE games_event SET starts_at = datetime('now'), due_at = ?", time.time())
    with ExitStack() as sockets:
        code, players = come_to_round(site, 1, entrants, sockets)
        play_a_hand(site, code, players, winner=players[0])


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
        grandma, child = (join(new_page(PHONE, url=site.url), link, name) for name in ("Bà Ngoại", "Bé Na"))
        others = [join_as_guest(site, urlsplit(link).path, name) for name in WITHOUT_PHONES]
        first_evening(site, link, leader, grandma, child, others)
        schedule_a_night(leader, link, child, others[1:])
        for player in (leader, child):
            player.page.goto("about:blank")

        site.kill()
        site.environment["TIENLEN_TIME_ZONE"] = NEXT_ZONE
        site.start()

        for player in (grandma, child):
            player.page.goto(link)
        second_evening(site, link, grandma, others[0])
        play_the_night(site, [*others[1:], child])
        child.page.goto("about:blank")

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
        assert shown == podium_by_the_referee(site, grandma)
        assert_fits_and_is_accessible(leader.page)
        leader.page.goto("about:blank")
