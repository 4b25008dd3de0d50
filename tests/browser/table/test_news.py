"""What the server does by itself or for staff, as the player sees it."""

from contextlib import ExitStack

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.pages.house_rules import named
from harness.client import Player
from harness.server import Site
from tests.browser.pages import PHONE, assert_accessible, sign_in_as
from tests.browser.tables import HIGH, MIXED, RUNS, Rival, TablePage, hurry


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of its own: maintenance and Play now would reach the tables of other tests."""
    with Site(
        tmp_path_factory.mktemp("news"), DJANGO_SETTINGS_MODULE="tests.support.quick_settings"
    ) as running:
        yield running


def operate(site, call):
    site.shell(f"from games.store import operator_actions; operator_actions.{call}")


@pytest.mark.parametrize("ready", [True, False])
def test_a_lone_waiter_is_moved_and_is_ready_only_as_before(site, new_page, ready):
    waiter = TablePage(new_page(PHONE))
    sign_in_as(waiter.page, Player(site.url).sign_up())
    waiter.page.goto("/")
    waiter.press("form.people button")
    waiter.shows("#unready")
    if not ready:
        waiter.press("#unready")
        waiter.shows("#ready")

    host = Player(site.url).sign_up()
    code = host.open_table(stake=100)
    with ExitStack() as sockets:
        rival = Rival(host, code, sockets)
        waiter.sees("#notice", "bạn được chuyển sang bàn của họ")
        expect(waiter.page).to_have_url(f"/tables/{code}/")
        waiter.shows("#unready" if ready else "#ready")
        assert rival.state()["seats"][1]["ready"] == ready
        rival.do("remove", seat=1)
        rival.do("leave")


def test_the_wait_for_more_players_is_counted_down_and_the_host_can_skip_it(site, new_page):
    host = TablePage(new_page(PHONE))
    player = sign_in_as(host.page, Player(site.url).sign_up())
    host.page.goto("/")
    host.press("form.people button")
    host.shows("#unready")
    code = host.page.get_attribute("#room", "data-code")
    with ExitStack() as sockets:
        rival = Rival(Player(site.url).sign_up(), code, sockets)
        rival.do("sit")
        # Noted in the page, because the wait may be over before a slow test can look.
        host.page.evaluate("""() => new MutationObserver(() => {
            if (!document.getElementById("advice-count").textContent) return;
            window.said ??= document.getElementById("advice").innerText;
            document.getElementById("start").click();
        }).observe(document.getElementById("advice-count"), {childList: true})""")
        rival.do("ready")
        rival.until(lambda state: state["hand"])
        assert "chia bài sau" in host.page.evaluate("window.said")
        rival.do("leave")
    player.post(f"/tables/{code}/leave/", form_at="/")


def test_each_kind_of_time_out_is_seen_for_what_it_is(new_game):
    game = new_game(players=3).open().deal(RUNS, MIXED, HIGH, lead=1)
    second, third = game.rivals

    def run_out():
        step = second.state()["hand"]["step"]
        hurry(game.site, game.code, 0)
        second.until(lambda state: state["hand"]["step"] > step)

    run_out()
    game.sees(".pile", f"{second.name} hết giờ nên mất quyền đi trước.")
    run_out()
    run_out()
    game.sees("#notice", "Bạn hết giờ nên bàn tự đánh giùm một lá.")
    game.sees(".pile", "Hết giờ: tự động đánh")
    second.move("3H")
    third.move("7H")
    run_out()
    game.sees("#advice", "Bạn hết giờ nên bị bỏ lượt.")
    run_out()
    game.sees(".pile", f"{third.name} đi trước")
    expect(game.page.locator(".pile")).not_to_contain_text("mất quyền")


def test_maintenance_comes_and_goes_at_a_table_and_in_an_open_lobby(site, new_game):
    game = new_game().open()
    lobby = TablePage(game.page.context.new_page())
    lobby.page.goto("/")
    place = lobby.page.locator("form.people").bounding_box()
    operate(site, "set_maintenance(True, notice='<b>5 phút</b>')")
    try:
        lobby.sees("#maintenance", "<b>5 phút</b>")
        assert lobby.page.locator("form.people").bounding_box() == place
        assert_accessible(lobby.page)
        game.sees("#notice", "<b>5 phút</b>")
        game.sees("#advice", "Đang bảo trì")
        lobby.page.reload()
        place = lobby.page.locator("form.people").bounding_box()
    finally:
        operate(site, "set_maintenance(False)")
    lobby.hides("#maintenance")
    assert lobby.page.locator("form.people").bounding_box() == place
    game.hides("#notice")


def test_terms_that_wait_for_the_end_of_the_hand_are_announced(site, new_game):
    game = new_game().open().deal(RUNS, MIXED)
    operate(site, f"change_table({game.code!r}, stake=200, size=3, turn_seconds=15, reason='thử')")
    game.wake()
    game.sees("#notice", "Sau ván này: 200 xu/lá, 3 ghế, 15 giây/lượt")


def test_the_host_removes_a_claim_in_mid_hand(new_game):
    game = new_game(form={"seats": 3, "instant_wins": "off"}).open()
    game.press("#add-bot")
    game.press("text=Thêm máy: Dễ")
    game.deal(RUNS, MIXED, HIGH)
    claimant = game.join()
    game.sees(".seat[data-seat='2']", claimant.name[:3])
    game.press(".seat[data-seat='2'] button")
    game.press(f"text=Không cho {claimant.name} vào ghế này")
    seat = claimant.until(lambda state: not state["seats"][2]["claimed_by"])["seats"][2]
    assert seat["bot"] == "easy"


def test_one_who_left_in_mid_hand_only_watches_there(new_game):
    game = new_game().open().deal(RUNS, MIXED, lead=1)
    game.press("#leave")
    game.sees("#leaving", "sang bàn khác ngay")
    game.press("#leave-now")
    game.page.wait_for_url("/")
    game.hides("[data-kind=table]")
    game.open().sees("#advice", "Bạn đã rời ván này")
    game.hides("#sit")
    game.press("#to-lobby")
    game.page.wait_for_url("/")


def test_a_damaged_table_says_so_and_lets_its_player_go(site, new_game):
    game = new_game().open().deal(RUNS, MIXED)
    damage = "UPDATE games_hand SET deal = '7' WHERE id = (SELECT hand_id FROM games_table WHERE code = ?)"
    site.sql(damage, game.code)
    hurry(site, game.code, 0)
    game.sees("#advice", "tạm dừng")
    game.shows("#notice")
    game.hides("#play")
    expect(game.page.locator(".seat-stack b")).to_have_count(0)
    assert_accessible(game.page)
    game.press("#to-lobby")
    game.sees("#leaving", "Nếu ván bị hủy")
    game.hides("#leave-later")
    game.press("#leave-now")
    game.page.wait_for_url("/")
    game.hides("[data-kind=table]")


def test_a_suspended_spectator_is_told_why(site, new_game, new_page):
    game = new_game(form={"seats": 3})
    visitor = TablePage(new_page(PHONE, language="en"))
    player = sign_in_as(visitor.page, Player(site.url).sign_up())
    visitor.page.goto(game.path)
    suspend = "UPDATE accounts_user SET is_suspended = 1, suspension_reason = ? WHERE username = ?"
    site.sql(suspend, "<b>spam</b>", player.name)
    visitor.press("#sit")
    visitor.sees("#notice", "you cannot play for now. The reason given: <b>spam</b>")


@pytest.mark.parametrize(("language", "words"), [("en", "kept for 30 minutes"), ("vi", "giữ 30 phút")])
def test_a_private_table_says_that_it_waits_and_names_its_rules_as_the_server_does(new_game, language, words):
    form = {"private": "on", "first_lead": "winner", "pass_locks": "false"}
    game = new_game(players=1, form=form, language=language).open()
    game.sees("#advice", words)
    with translation.override(language):
        badges = [*map(str, named({"first_lead": "winner", "pass_locks": False}).differences)]
    expect(game.page.locator("#terms .is-house-rule")).to_have_text(badges)
