"""The daily deal in Chromium, from the first tap to the board, and across a midnight."""

import signal
import sys

import pytest
from playwright.sync_api import expect

from harness.client import PASSWORD, Player
from harness.server import ROOT, Site, wait_for
from tests.browser.pages import TOUCH, assert_fits_and_is_accessible
from tests.browser.tables import TablePage

SEED = "5eed" * 16
SMALL = {"viewport": {"width": 320, "height": 568}, **TOUCH}
# Plays until that many hands are settled, on a socket of its own, as an outside program would.
PLAY = """([code, hands]) => new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/ws/tables/${code}/`);
    const send = (command) => socket.send(JSON.stringify(command));
    socket.onmessage = ({ data }) => {
        const { type, hand, you, sheet } = JSON.parse(data);
        if (type !== "state") return;
        if (sheet.hands === hands) {
            socket.close();
            resolve(sheet.totals.find(({ name }) => name === "an").net);
        } else if (hand.result?.chips) {
            send({ type: "ready", id: "ready" });
        } else if (hand.turn === you) {
            const move = hand.pile ? { type: "pass" } : { type: "play", cards: hand.plays[0] };
            send({ ...move, id: `m${hand.step}`, hand: hand.id, step: hand.step });
        }
    };
})"""


@pytest.fixture
def evening(tmp_path):
    program = (sys.executable, "-m", "tests.daily.timed_site")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings", "PYTHONPATH": str(ROOT)}
    with Site(tmp_path, program=program, **settings).prepare() as site:
        Player(site.url).get("/daily/")
        site.sql("UPDATE games_dailydeal SET server_seed = ?", SEED)
        yield site


def test_from_the_first_tap_to_the_board_and_into_the_next_day(evening, new_page):
    page = new_page(SMALL, url=evening.url, language="vi")
    table = TablePage(page)
    assert_fits_and_is_accessible(page, "/daily/")
    page.tap("#daily-play button")
    page.fill("[name=username]", "an")
    page.press("[name=username]", "Enter")
    expect(page.locator(".held")).to_have_count(13)
    table.sees("#advice", "Tới lượt bạn")
    table.hides("#hint")
    code, cards = page.get_attribute("#room", "data-code"), table.held()

    page.tap("#leave")
    page.wait_for_url("**/daily/2027-01-04/")
    page.goto("/")
    page.tap("#take-offer")
    page.tap("#daily-play button")
    expect(page.locator(".held")).to_have_count(13)
    assert (page.get_attribute("#room", "data-code"), table.held()) == (code, cards)

    page.evaluate(PLAY, [code, 1])
    page.tap("#ready")
    table.sees("#progress", "2/5")
    page.goto("/daily/")  # Drawing every move of three more hands is slow.
    page.evaluate(PLAY, [code, 4])
    page.goto(f"/tables/{code}/")
    table.sees("#progress", "/5")
    net = page.evaluate(PLAY, [code, 5])
    table.sees("#to-lobby", "Xem kết quả")
    page.tap("#to-lobby")
    table.sees("#daily-net", str(abs(net)))
    table.sees("#daily-place", "–")
    page.tap("#daily-results a[href*='/accounts/keep/']")
    page.fill("[name=password1]", PASSWORD)
    page.press("[name=password1]", "Enter")
    table.sees("#daily-board .is-you", "an")
    wait_for(lambda: evening.sql("SELECT 1 FROM games_dailydeal WHERE json_array_length(hard_nets) = 5"))
    assert_fits_and_is_accessible(page, "/daily/")
    table.hides("#daily-waiting")
    assert "Hạng 1/1" in page.input_value("#daily-text")
    assert_fits_and_is_accessible(page, "/leaderboard/?period=daily")
    table.sees("#leaders .is-you", "an")
    page.go_back()
    page.tap("#daily-deals a >> nth=0")
    table.sees("#verdict", "nửa đêm")
    assert SEED not in page.content()

    evening.process.send_signal(signal.SIGUSR1)
    wait_for(lambda: page.request.get("/daily/2027-01-04.json").json()["server_seed"])
    page.reload()
    expect(page.locator("#verdict")).to_contain_class("success")
    table.sees("#verdict", "Mã cam kết đúng là")
    assert_fits_and_is_accessible(page, "/daily/")
    expect(page.locator("#daily-day")).to_have_attribute("datetime", "2027-01-05")
    table.sees("#daily-streak", "1")
    page.tap("#daily-earlier a")
    table.sees("#daily-board .is-you", "an")
    page.goto("/daily/")
    page.tap("#daily-play button")
    expect(page.locator(".held")).to_have_count(13)
    assert table.held() != cards
