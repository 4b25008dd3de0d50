"""The page behind a line that goes silent, or is gone."""

from playwright.sync_api import expect

from harness.relay import Relay
from tests.browser.tables import MIXED, RUNS, Game

NO_NETWORK = "net::ERR_|WebSocket"


def test_the_page_notices_a_silent_line_and_leaves_once_it_is_on_another_network(site, new_page):
    with Relay(site.url) as relay:
        game = Game(site, new_page(url=relay.url, allow=NO_NETWORK)).open().deal(RUNS, MIXED)
        relay.go_silent()
        game.sees("#line", "Mất kết nối")
        game.press("#leave")
        game.sees("#leaving", "điểm hạng")
        game.press("#leave-now")
        game.sees("#waiting", "Có mạng lại là bạn rời bàn ngay")
        relay.come_back(same_network=False)
        game.page.wait_for_url("/")
        state = game.rivals[0].until(lambda state: not state["seats"][0] or state["seats"][0]["left"])
        assert state["hand"]["last_action"]["timed_out"]
        game.page.close()
        game.sockets.close()


def test_a_leave_that_was_called_off_never_reaches_the_table(site, new_page):
    with Relay(site.url) as relay:
        game = Game(site, new_page(url=relay.url, allow=NO_NETWORK), private="on").open().deal(RUNS, MIXED)
        relay.go_silent()
        game.press("#leave")
        expect(game.page.locator("#leaving")).not_to_contain_text("điểm hạng")
        game.press("#leave-now")
        game.press("#waiting-cancel")
        relay.come_back()
        game.play("3S")
        assert not game.rivals[0].state()["seats"][0]["left"]
        game.page.close()
        game.sockets.close()


def test_no_link_leads_to_the_browsers_error_page(new_game):
    game = new_game(allow=NO_NETWORK)
    game.open()
    game.page.context.set_offline(True)
    game.press("#open-settings")
    game.press("#table-rules")
    game.sees("#flash", "kết nối")
    game.press("#leave")
    game.shows("#waiting")
    game.page.context.set_offline(False)
    game.page.wait_for_url("/")
    game.hides("[data-kind=table]")
