"""A page listens to all of its topics on one socket."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from harness.client import Player
from harness.server import Site
from tests.browser.pages import PHONE, sign_in_as

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def topics_of(socket):
    return set(parse_qs(urlsplit(socket.url).query)["topics"][0].split(","))


def test_a_lobby_hears_tables_friends_and_its_event_on_one_socket_also_after_a_restart(new_page, tmp_path):
    with Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.quick_settings") as site:
        page, sockets = new_page(PHONE, url=site.url, allow="WebSocket|ERR_CONNECTION"), []
        player, friend = sign_in_as(page, Player(site.url).sign_up()), Player(site.url).sign_up()
        event = urlsplit(friend.post("/events/new/", name="Tết", rounds=1, hands=2)).path
        for one, other in ((player, friend), (friend, player)):
            one.post("/friends/follow/", form_at="/friends/", name=other.name)
        for entrant in (player, friend, Player(site.url).sign_up()):
            entrant.post(f"{event}join/", form_at=event)
        page.on("websocket", lambda socket: sockets.append(socket))
        page.goto("/")
        expect(page.locator("#link[data-live]")).to_be_attached()
        assert [topics_of(socket) for socket in sockets] == [{"lobby", "calls", "friends", "followers"}]

        for hidden, topics in (
            (True, {"calls", "friends"}),
            (False, {"lobby", "calls", "friends", "followers"}),
        ):
            with page.expect_websocket() as opened:
                page.evaluate(SET_HIDDEN, hidden)
            assert topics_of(opened.value) == topics

        site.kill()
        expect(page.locator("#link")).to_have_text("Đang kết nối lại…")
        site.start()
        code = friend.open_table()
        friend.post("/friends/invite/", form_at="/friends/", name=player.name, table=code)
        expect(page.locator(f"[data-code='{code}']")).to_be_visible()
        expect(page.locator("#friend-invitation")).to_contain_text(friend.name)
        assert [socket.is_closed() for socket in sockets].count(False) == 1
        friend.post(f"{event}start/", form_at=event)
        page.wait_for_url("**/tables/*/")
