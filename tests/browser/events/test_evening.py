"""An event for places, on an evening when everything happens. Two of its guests need no browser."""

import re
from collections import Counter
from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from harness.client import Player
from harness.server import Site
from tests.browser.events.seating import come_to_round, get_ready, play, seat_of
from tests.browser.events.test_event import enter
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as, unused_name
from tests.browser.tables import TablePage, join_as_guest, run_of

LOST_LINE = "net::ERR_|WebSocket"
OTHERS = ("Ba", "Cúc", "Dũng", "Em")


def seated_for(site, number, guests, sockets):
    """The round's table, and each guest with their suit, in order of seat."""
    code, players = come_to_round(site, number, guests, sockets)
    seats = {seat_of(player): player for player in players}
    return code, [(seats[seat], "SCDH"[seat]) for seat in sorted(seats)]


def test_from_the_link_to_the_podium_with_a_no_show_a_latecomer_a_closed_account_and_a_restart(
    tmp_path, new_page
):
    with (
        Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.quick_settings") as site,
        ExitStack() as sockets,
    ):

        def phone():
            return new_page(PHONE, url=site.url, allow=LOST_LINE)

        def phone_of(player):
            own = TablePage(phone())
            own.name = sign_in_as(own.page, player).name
            return own

        organiser = phone_of(Player(site.url).sign_up())
        organiser.page.goto("/events/new/")
        for name, value in (("name", "Giỗ ông"), ("rounds", "2"), ("hands", "1")):
            organiser.page.fill(f"[name={name}]", value)
        organiser.press("#house-rules summary")
        for name, value in (("scoring", "places"), ("instant_wins", "off")):
            organiser.page.check(f"[name={name}][value={value}]")
        organiser.press("#create")
        organiser.page.wait_for_url(re.compile(r"/events/\w{7}/"))
        link = organiser.page.input_value("#link")
        guests = [enter(phone(), link, "An")]
        guests += [join_as_guest(site, urlsplit(link).path, unused_name(name)) for name in OTHERS]
        closer, absentee = phone_of(guests.pop()), guests.pop()
        organiser.sees("#standings", closer.name)
        closer.page.goto("/my-data/close/")
        closer.press("button.danger")
        expect(organiser.page.locator("#standings tbody tr")).to_have_count(4)
        organiser.press("#start")

        code, seated = seated_for(site, 1, guests, sockets)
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
        for player in (one, two, three):
            player.wake()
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
        nets.update(dict.fromkeys((two.name, absentee.name, latecomer.name), -2 - rotten))
        assert standings(organiser) == nets

        no_show = phone_of(absentee)
        no_show.page.goto(f"/tables/{code}/")
        assert_fits_and_is_accessible(no_show.page)
        no_show.press("#away button")
        no_show.press("#withdraw")
        no_show.sees("#now", "rút")
        organiser.press("#resume")
        code, seated = seated_for(site, 2, [*guests, latecomer], sockets)
        organiser.hides("#pause")
        players = [player for player, _ in seated]
        for player in players:
            get_ready(player)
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
