import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, PHONE_SIDEWAYS, TABLET, assert_accessible
from tests.browser.tables import FOUR_PAIRS, HIGH, MIXED, RUNS

on_both_phones = pytest.mark.parametrize("phone", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])

# For each element, the width and height of the part that a finger can reach.
REACH = """(all) => all.map((element) => {
    const box = element.getBoundingClientRect();
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) return 0;
    const hits = (x, y) => element.contains(document.elementFromPoint(x, y));
    const count = (length, hit) => Array.from({length}, (_, at) => hit(at + 0.5)).filter(Boolean).length;
    return Math.min(
        count(box.width, (at) => hits(box.left + at, box.top + 24)),
        count(box.height, (at) => hits(box.left + 24, box.top + at)));
})"""

WATCH_THE_END = """() => new MutationObserver(() => {
    const won = document.querySelector(".pile [data-card='AD']");
    if (won && document.getElementById("result").hidden) window.winningPlayWasUncovered = true;
}).observe(document.body, {subtree: true, childList: true})"""


def test_every_card_and_both_buttons_are_in_reach_of_a_thumb_at_every_size(new_game):
    game = new_game(players=4).open().deal(RUNS, FOUR_PAIRS, MIXED, HIGH)
    expect(game.page.locator(".is-arriving")).to_have_count(0)
    for device in (PHONE, PHONE_SIDEWAYS, TABLET, DESKTOP):
        game.page.set_viewport_size(device["viewport"])
        reach = game.page.eval_on_selector_all(".held, #play, #pass", REACH)
        assert len(reach) == 15
        # Upright, this hand has a row of eight, which keeps its straight whole.
        assert min(reach[:13]) >= (41 if device is PHONE else 43), (device, reach)
        assert min(reach[13:]) >= 43, (device, reach)
        assert game.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    places = game.page.eval_on_selector_all(".seat", "all => all.map((seat) => seat.dataset.place)")
    assert places == ["bottom", "right", "top", "left"]


@on_both_phones
def test_a_hand_by_touch_from_the_first_selection_to_the_bill(new_game, phone):
    game = new_game(phone).open().deal(RUNS, MIXED, lead=1)
    (rival,) = game.rivals

    def assert_accessible_if_sideways():
        if phone is PHONE_SIDEWAYS:  # The layout tests check a turn and a bill on an upright phone.
            assert_accessible(game.page)

    game.drag("3S", "5D")
    game.sees("#advice", "Sảnh 3 lá chờ tới lượt bạn")
    rival.move("8C 8D")
    game.sees("#advice", "Sảnh 3 lá không chặn được Đôi 8")
    assert game.selected() == "3S 4C 5D"
    assert game.page.title().startswith("● Tới lượt bạn")
    game.tap("7S")
    game.sees("#advice", "Các lá này không thành bộ")
    expect(game.page.locator("#play")).to_be_disabled()
    game.drag("3S", "7S")
    assert game.selected() == ""

    game.tap("9D")
    assert game.selected() == "9C 9D"
    game.sees("#advice", "Đôi 9")
    assert_accessible_if_sideways()
    game.press("#play")
    rival.move("10S 10C")
    game.sees("#advice", "Không có bài chặn")
    expect(game.page.locator(".trick [data-card]")).to_have_count(4)
    game.press("#pass")

    rival.move("QS")
    game.sees_pile("QS")
    game.tap("7S")
    game.sees("#advice", "Con 7 phải lớn hơn Q bích")
    game.tap("7S", "KC", "2H")
    assert game.selected() == "2H"
    game.press("#play")
    for cards in ("3S 4C 5D 6H 7S", "10H JS QH KC AD"):
        rival.move("pass")
        game.sees("#advice", "bạn đi trước")
        expect(game.page.locator("#pass")).to_be_disabled()
        # Noted in the page, because the pause may be over before a slow test can look.
        game.page.evaluate(WATCH_THE_END)
        game.play(cards)

    game.sees("#result", "Bạn thắng!")
    assert game.page.evaluate("window.winningPlayWasUncovered")
    expect(game.page.locator(".bill-lines li")).to_have_text(
        [
            "Thắng ván: +14 lá × 100 = +1.400",
            "Bài còn lại: −8 lá × 100 = −800",
            "Thối heo đỏ: −6 lá × 100 = −600",
        ]
    )
    expect(game.page.locator(".bill [data-card]")).to_have_count(8)
    game.sees(".is-you .bill-net", "+1.400")
    game.sees("#result-gain", "+1.400")
    hand_id = rival.state()["hand"]["id"]
    expect(game.page.locator("#result-hand")).to_have_attribute("href", f"/hands/{hand_id}/#review")
    assert_accessible_if_sideways()

    rival.do("ready")
    game.sees("#advice", "Sẵn sàng để giữ ghế")
    game.press("#ready")
    rival.until(lambda state: state["hand"]["id"] != hand_id)


@pytest.mark.parametrize(("phone", "last_call"), [(PHONE, True), (PHONE_SIDEWAYS, False)])
def test_four_pairs_chop_out_of_turn_or_in_a_last_call(new_game, phone, last_call):
    game = new_game(phone, players=3).open().deal(FOUR_PAIRS, MIXED, HIGH, lead=1)
    second, third = game.rivals
    second.move("3H")
    game.sees_pile("3H")
    game.hides("#chop")
    third.move("7H")
    game.sees_pile("7H")
    game.press("#pass")
    second.move("2D")
    game.sees("#advice", "Tứ đôi thông chặt được ngay!")
    if last_call:
        # A last call runs from the time of the pile; this one must outlast a slow test.
        game.site.set_table(game.code, piled_at=second.state()["now"] + 100)
        third.move("pass")
        game.sees(".last-call", "Chờ chặt")
    game.press("#chop")
    game.sees_pile("3C 3D 4S 4D 5S 5C 6S 6C")
    game.sees("#announcer", f"{game.player.name} chặt ")
    game.hides("#chop")
    game.hides(".last-call")


def test_hints_start_with_the_bots_choice_and_go_through_every_play(new_game):
    game = new_game(form={"private": "on"})
    replies = []
    game.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: replies.append(text)))
    game.open().deal(RUNS, MIXED, lead=1)
    game.rivals[0].move("10S")
    game.sees_pile("10S")
    game.press("#hint")
    game.page.wait_for_selector(".held[aria-pressed=true], #pass.is-urged")
    (best,) = [frame["cards"] for frame in map(json.loads, replies) if "cards" in frame]
    others = [card for card in ("10H", "JS", "QH", "KC", "AD", "2H") if card != best]
    for expected in [best, *others, best]:
        assert (game.selected() or "pass") == expected
        game.press("#hint")


def test_sorting_and_four_colours_are_remembered(new_game):
    game = new_game().open().deal(FOUR_PAIRS, MIXED)
    game.press("#sort")
    game.sees("#flash", "nhấn giữ một lá")
    game.press("#flash")
    game.press("#open-settings")
    assert_accessible(game.page)
    game.page.get_by_label("Bài bốn màu").check()
    game.page.reload()
    expect(game.page.locator(".held")).to_have_count(13)
    assert game.held() == "JC 2S 7C 8S 9S 3C 3D 4S 4D 5S 5C 6S 6C"
    expect(game.page.locator(".held [data-card='3D']")).to_have_css("color", "rgb(20, 88, 200)")


@on_both_phones
def test_leaving_in_mid_hand_warns_of_the_cost_and_can_wait_for_the_end(new_game, phone):
    game = new_game(phone).open().deal(RUNS, MIXED, lead=1)
    (rival,) = game.rivals
    game.press("#leave")
    game.sees("#leaving", "2.600 xu")
    assert_accessible(game.page)
    game.press("#leave-later")
    game.sees("[data-place=bottom]", "Ván cuối")
    game.press("#leave")
    game.press("#stay")
    rival.until(lambda state: not state["seats"][0]["leaving"])
    game.press("#leave")
    game.press("#leave-now")
    game.page.wait_for_url("/")
    assert rival.state()["seats"][0]["left"]
