"""Nothing moves or changes its meaning under a finger, and no deliberate tap is lost."""

import json

from playwright.sync_api import expect

from harness.client import Player
from tests.browser.fingers import Finger
from tests.browser.pages import PHONE, sign_in_as
from tests.browser.tables import MIXED, RUNS, SUITS, commands_of, run_of


def test_a_double_tap_on_sit_does_not_get_ready_but_a_later_tap_does(new_game, new_page):
    game = new_game(players=1)
    page = new_page(PHONE)
    sent, finger = commands_of(page), Finger(page)
    sign_in_as(page, Player(game.site.url).sign_up())
    page.goto(game.path)
    expect(page.locator("#sit")).to_be_visible()
    finger.stop_time()
    finger.tap("#sit")
    expect(page.locator("#ready")).to_be_visible()
    finger.tap_again(after=250)
    finger.wait(250)
    expect(page.locator("#ready")).to_be_visible()
    assert sent == ["sit"]
    finger.tap_again(after=0)
    expect(page.locator("[data-place=bottom]")).to_contain_text("Sẵn sàng")


def test_a_double_tap_on_the_hosts_ready_leaves_nobody_out(new_game):
    game = new_game(players=3)
    sent, finger = commands_of(game.page), Finger(game.page)
    game.rivals[0].do("ready")
    game.open()
    finger.stop_time()
    game.hides("#start")
    ready = game.page.locator("#ready").bounding_box()
    finger.tap("#ready")
    game.shows("#start")
    finger.tap_again(after=120)
    assert game.page.locator("#unready").bounding_box() == ready
    finger.wait(400)
    finger.tap("#start")
    expect(game.page.locator(".held")).to_have_count(13)
    assert sent == ["ready", "start"]


def test_a_double_tap_opens_or_closes_a_dialog_once_and_reaches_nothing_else(new_game):
    game = new_game(players=1, form={"seats": 4})
    sent, finger = commands_of(game.page), Finger(game.page)
    game.open()
    finger.stop_time()
    for opener, opened, closer in [
        ("#add-bot", "#seat-menu", "#seat-menu [data-closes]"),
        ("#open-settings", "#settings", "#settings .tool"),
        ("#chat-toggle", "#chat", "#chat-toggle"),
    ]:
        for selector, check in ((opener, game.shows), (closer, game.hides)):
            finger.tap(selector)
            finger.tap_again(after=200)
            check(opened)
            finger.wait(500)
    assert sent == []

    finger.tap("#open-settings")
    finger.wait(150)
    finger.tap("label:has([data-preference=calm])")
    finger.tap_again(after=150)
    expect(game.page.locator("[data-preference=calm]")).to_be_checked()


def test_cards_take_every_quick_tap(new_game):
    game = new_game()
    finger = Finger(game.page)
    game.open().deal(RUNS, MIXED)
    finger.stop_time()
    game.tap("3S", "4C", "5D", "6H", "6H")
    finger.tap("#play")
    game.sees_pile("3S 4C 5D")


def test_the_second_tap_does_not_land_on_the_next_page(new_page):
    page = new_page(PHONE)
    finger = Finger(page)
    page.goto("/rules/")
    finger.stop_time()
    finger.tap(".visitor-links a.button")
    page.wait_for_url("**/accounts/login/?next=*")
    # The other language's button has slid to where the link was.
    page.evaluate("addEventListener('submit', (event) => (window.sent = !event.preventDefault()))")
    finger.spot["x"] += 10
    finger.tap_again(after=200)
    assert not page.evaluate("window.sent")
    finger.tap_again(after=300)
    page.wait_for_function("() => window.sent")


def test_only_the_same_form_sent_again_is_held_back(new_page, site):
    page = new_page(PHONE)
    sign_in_as(page, Player(site.url).sign_up())
    page.goto("/")
    held_back = page.evaluate("""() => {
        const held = [];
        addEventListener("submit", (event) => {
            held.push(event.defaultPrevented);
            event.preventDefault();
        });
        const [bots, people] = document.querySelectorAll("form.way");
        for (const form of [people, people, bots]) form.requestSubmit();
        return held;
    }""")
    assert held_back == [False, True, False]


def test_a_grey_button_says_why(new_game):
    game = new_game().open()

    def tap_grey(selector, reason):
        game.page.locator(selector).tap(force=True)
        game.sees("#flash", reason)

    expect(game.page.locator(".is-arriving")).to_have_count(0)
    tap_grey("#add-bot", "Bàn hết ghế trống cho máy rồi.")
    game.deal(RUNS, MIXED)
    expect(game.page.locator(".actions.in-play")).not_to_contain_class("is-arriving")
    tap_grey("#pass", "Bạn đi trước vòng này nên không bỏ lượt được.")
    tap_grey("#play", "Hãy chọn bài")
    game.play("3S")
    tap_grey("#hint", "Chưa tới lượt bạn.")


def test_more_taps_on_the_winning_play_put_no_message_over_the_bill(new_game):
    game = new_game(form={"instant_wins": "off"}).open().deal(*SUITS[:2])
    game.play(run_of("S"))
    game.rivals[0].move("pass")
    game.sees("#advice", "Tới lượt bạn")
    if not game.selected():
        game.tap("2S")
    tap = "document.getElementById('play').click()"
    message = "document.getElementById('flash').textContent"
    assert game.page.evaluate(f"{tap}, {tap}, {message}")
    game.sees("#advice", "Bạn thắng")
    assert game.page.evaluate(message) == ""
    assert game.page.evaluate(f"{tap}, {message}") == ""


def test_lobby_rows_stay_where_they_are(new_page, site):
    page, sockets = new_page(PHONE), []
    finger = Finger(page)
    sign_in_as(page, Player(site.url).sign_up())
    page.route_web_socket("**/ws/updates/*", lambda socket: sockets.append(socket))
    page.goto("/")
    finger.stop_time()

    def show(*tables):
        plain = {"stake": 10, "seats": 4, "names": ["an"], "bots": 0, "free": 3, "phase": "waiting"}
        listed = [plain | {"turn_seconds": 30, "house_rules": {}} | table for table in tables]
        sockets[-1].send(json.dumps({"type": "lobby", "tables": listed}))
        expect(page.locator(f"[data-code={tables[-1]['code']}]")).to_be_attached()

    def places():
        return [page.locator(f"[data-code={code}] .watch").bounding_box() for code in "BC"]

    show({"code": "A"}, {"code": "B"}, {"code": "C"})
    before = places()
    show({"code": "C"}, {"code": "B", "free": 0, "bots": 3, "phase": "playing"}, {"code": "D"})
    assert places() == before
    expect(page.locator("[data-code=A]")).to_have_count(0)

    rows = page.locator(".table-row").count()
    finger.wait(3000)
    show({"code": "B"}, {"code": "C"}, {"code": "D"}, {"code": "E"})
    assert places() == before
    expect(page.locator(".table-row")).to_have_count(rows)
