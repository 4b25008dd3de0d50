"""An event for places on phones, on an evening when everything happens."""

import re
from collections import Counter

from playwright.sync_api import expect

from harness.client import Player
from harness.server import Site, wait_for
from tests.browser.events.test_event import enter, play
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import SUITS, TablePage, run_of

LOST_LINE = "net::ERR_|WebSocket"


def seated_for(site, number, guests):
    """The round's table, and who sits where. Each seat is to hold one suit, and the lowest to lead."""

    def found():
        return site.sql("SELECT code FROM games_table WHERE roster->>'round' = ?", number)

    [(code,)] = wait_for(found, what="the round's table")
    site.set_deal(code, SUITS)
    site.set_table(code, turn_seconds=600, deal_at=4e9)  # A busy machine must not race them.
    for guest in guests:
        guest.sees("#stake", f"Vòng {number}")
    seats = {int(g.page.locator("[data-place=bottom]").get_attribute("data-seat")): g for g in guests}
    return code, [(seats[seat], "SCDH"[seat]) for seat in sorted(seats)]


def test_from_the_link_to_the_podium_with_a_no_show_a_latecomer_a_closed_account_and_a_restart(
    tmp_path, new_page
):
    with Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.quick_settings") as site:

        def phone():
            return new_page(PHONE, url=site.url, allow=LOST_LINE)

        organiser = TablePage(phone())
        sign_in_as(organiser.page, Player(site.url).sign_up())
        organiser.page.goto("/events/new/")
        for name, value in (("name", "Giỗ ông"), ("rounds", "2"), ("hands", "1")):
            organiser.page.fill(f"[name={name}]", value)
        organiser.press("#house-rules summary")
        for name, value in (("scoring", "places"), ("instant_wins", "off")):
            organiser.page.check(f"[name={name}][value={value}]")
        organiser.press("#create")
        organiser.page.wait_for_url(re.compile(r"/events/\w{7}/"))
        link = organiser.page.input_value("#link")
        *guests, no_show, closer = (enter(phone(), link, name) for name in ("An", "Ba", "Cúc", "Dũng", "Em"))
        no_show.page.goto("about:blank")
        organiser.sees("#standings", closer.name)
        closer.page.goto("/my-data/close/")
        closer.press("button.danger")
        expect(organiser.page.locator("#standings tbody tr")).to_have_count(4)
        organiser.press("#start")

        code, seated = seated_for(site, 1, guests)
        organiser.press("#pause")
        latecomer = TablePage(phone())
        latecomer.name = closer.name  # It is free again.
        latecomer.page.goto(link)
        latecomer.page.fill("[name=username]", latecomer.name)
        latecomer.press("#join")
        latecomer.sees("#now", "Bạn đã có tên từ vòng sau")
        site.set_table(code, deal_at=0, due_at=0)
        (one, low), (two, middle), (three, high) = seated
        play(one, run_of(low))
        site.kill()
        site.start()
        for guest in guests:
            guest.wake()
        play(two, run_of(middle))
        play(three, run_of(high))
        for player, cards in zip(
            [one, two, three] * 2, ("pass", "pass", f"2{high}", "pass", "pass"), strict=False
        ):
            play(player, cards)
        play(one, f"2{low}")
        organiser.sees("#now", "cho nghỉ trước vòng sau")
        rotten = 1 if middle == "C" else 2
        nets = Counter({three.name: 2, one.name: rotten})
        nets.update(dict.fromkeys((two.name, no_show.name, latecomer.name), -2 - rotten))
        assert standings(organiser) == nets

        no_show.page.goto(f"/tables/{code}/")
        assert_fits_and_is_accessible(no_show.page)
        no_show.press("#away button")
        no_show.press("#withdraw")
        no_show.sees("#now", "rút")
        organiser.press("#resume")
        code, seated = seated_for(site, 2, [*guests, latecomer])
        organiser.hides("#pause")
        players = [player for player, _ in seated]
        for player in players:
            player.press("#ready")
        for player, cards in zip(players * 2, (run_of("S"), "pass", "pass", "pass", "2S"), strict=False):
            play(player, cards)
        names = [player.name for player in (*players, no_show)]
        nets.update(dict(zip(names, (17, -5, -6, -6, -6), strict=True)))

        organiser.shows("#podium")
        organiser.page.wait_for_load_state()  # The page reloads itself at the end.
        assert standings(organiser) == nets
        on_podium = organiser.page.locator("#podium bdi").all_inner_texts()
        assert on_podium[0] == players[0].name and len(on_podium) >= 3
        assert_fits_and_is_accessible(organiser.page)


def standings(viewer):
    names, nets = (viewer.page.locator(f"#standings {part}").all_inner_texts() for part in ("bdi", ".total"))
    return {name: int(net.replace("−", "-")) for name, net in zip(names, nets, strict=True)}
