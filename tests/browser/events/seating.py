"""Tables at which some people use a page (`TablePage`) and the others a bare socket (`Rival`)."""

import time

from playwright.sync_api import expect

from harness.client import Player
from harness.server import wait_for
from tests.browser.tables import SLOW_TURN, SUITS, Rival, TablePage

FILLED_TABLE = """SELECT code FROM games_table WHERE roster->>'round' = ? AND
    json_array_length(roster, '$.entrants')
        = (SELECT count(*) FROM games_seat WHERE table_id = games_table.id)"""


def seat_of(player):
    if isinstance(player, Rival):
        return player.state()["you"]
    return int(player.page.locator("[data-place=bottom]").get_attribute("data-seat"))


def get_ready(player):
    player.do("ready") if isinstance(player, Rival) else player.press("#ready")


def play(player, cards):
    if isinstance(player, Rival):
        player.move(cards)
        return
    room = player.page.locator("#room")
    expect(room).to_contain_class("is-my-turn")
    if cards == "pass":
        player.press("#pass")
        expect(room).not_to_contain_class("is-my-turn")
    else:
        if " " in cards:
            player.drag(cards.split()[0], cards.split()[-1])
        player.play(cards)


def come_to_round(site, number, entrants, sockets):
    """The code of the round's only table, and the entrants there. Each `Player` has become a `Rival`.

    Each seat is to hold one suit, and the lowest to lead.
    """
    [(code,)] = wait_for(lambda: site.sql(FILLED_TABLE, number), what="the round's table")
    site.set_deal(code, SUITS)
    players = [Rival(one, code, sockets) if isinstance(one, Player) else one for one in entrants]
    counting_down = "SELECT 1 FROM games_table WHERE code = ? AND deal_at"
    wait_for(lambda: site.sql(counting_down, code), what="the countdown to the deal")
    # A busy machine must not race them.
    site.set_table(code, deal_at=time.time() + 600, turn_seconds=SLOW_TURN)
    for player in players:
        if isinstance(player, TablePage):
            player.sees("#stake", f"Vòng {number}")
    return code, players
