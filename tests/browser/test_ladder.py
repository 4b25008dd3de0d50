"""A rung in Chromium: table talk, a milestone, a break, and the way to the next rung."""

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import BOMBS, FLASH_MS, TALK_MS, TablePage

# The first of these wins at once.
HANDS = [
    "3S 3C 3D 3H 2S 2C 2D 2H 4S 5S 6S 7S 8S",
    "4C 5C 6C 7C 8C 9C 10C JC QC KC 9S 10S JS",
    "4D 5D 6D 7D 8D 9D 10D JD QD KD QS KS AS",
    "4H 5H 6H 7H 8H 9H 10H JH QH KH AC AD AH",
]
COVERED = """() => {
    const talk = document.querySelector("#talk").getBoundingClientRect();
    return [...document.querySelectorAll(".seat, [data-card]")].filter((one) => {
        const box = one.getBoundingClientRect();
        return box.height && box.top < talk.bottom - 1;
    }).length;
}"""


def test_a_rung_is_won_with_a_break(site, new_page):
    page = new_page(PHONE, language="vi")
    table = TablePage(page)
    sign_in_as(page, Player(site.url).sign_up())
    assert_fits_and_is_accessible(page, "/ladder/")
    form = {"csrfmiddlewaretoken": page.input_value("#rung [name=csrfmiddlewaretoken]")}
    code = page.request.post("/ladder/", form=form).url.split("/")[-2]

    def deal_a_win_to(seat):
        site.set_deal(code, HANDS[-seat:] + HANDS[:-seat])

    page.goto(f"/tables/{code}/")
    table.sees(".seat[data-seat='2']", "Nhóc Mít")
    table.hold_timers(TALK_MS)
    deal_a_win_to(2)
    page.tap("#ready")
    table.sees("#talk", "Dễ ẹc")
    assert page.evaluate(COVERED) == 0
    page.tap("#talk-mute")
    deal_a_win_to(0)
    page.tap("#ready")
    table.sees("#milestone", "Cột mốc mới: Tới trắng")

    page.tap("#leave")
    table.sees("#rung button", "Chơi tiếp ván 3/4")
    deal_a_win_to(1)
    page.tap("#rung button")
    table.sees("#result-title", "Bắp (máy) thắng")
    expect(page.locator("#talk-text")).to_be_empty()
    deal_a_win_to(0)
    page.tap("#ready")
    table.sees("#result-title", "Bạn đã qua ải 1!")
    table.hides("#milestone")
    page.tap("#to-lobby")
    table.sees("#rung h1", "Ải 2/8")


def test_an_opponents_chop_out_of_turn_is_explained(site, new_page):
    page = new_page(PHONE)
    table = TablePage(page)
    code = sign_in_as(page, Player(site.url).sign_up()).post("/ladder/").split("/")[-2]
    mine = "3S 3H 4C 4H 5D 6H 7D 8D 10C JC KC 2S 2H"
    site.set_deal(code, [mine, BOMBS[2], BOMBS[0], BOMBS[3].replace("6H", "5H")])
    page.goto(f"/tables/{code}/?start=1")
    table.shows("#room.is-my-turn")
    table.hold_timers(FLASH_MS)
    table.play("2H")
    table.sees("#flash", "chặt không cần tới lượt")
    table.press("#flash")
    table.sees("#talk-name", "Nhóc Mít")
