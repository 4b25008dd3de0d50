"""From the first page to a table, by touch, on a phone held either way."""

import re

import pytest
from playwright.sync_api import expect

from harness.client import Player
from harness.server import Site
from tests.browser.pages import PHONE, PHONE_SIDEWAYS, assert_accessible, sign_in_as, sign_up, unused_name

TABLE = re.compile(r"/tables/[A-Z0-9]{6}/")
either_way = pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of its own: Play now would sit down at the tables of other tests."""
    with Site(
        tmp_path_factory.mktemp("lobby"), DJANGO_SETTINGS_MODULE="tests.support.quick_settings"
    ) as running:
        yield running


@pytest.fixture
def lobby(new_page, site):
    def make(device, **options):
        page = new_page(device, **options)
        player = sign_in_as(page, Player(site.url).sign_up())
        page.goto("/")
        return page, player

    return make


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def way(page, name):
    return page.get_by_role("button", name=name)


def expect_a_deal(page):
    """Thirteen cards, or the bill if the deal was an instant win."""
    expect(page.locator("#hand .playing-card:visible, #result:visible").first).to_be_visible()


@either_way
def test_a_first_visit_reaches_a_hand_with_bots_in_one_tap_and_one_form(new_page, site, device):
    page = new_page(device)
    page.goto("/")
    for name in ("Chơi với máy", "Chơi ngay với người"):
        expect(way(page, name)).to_be_in_viewport(ratio=1)
    way(page, "Chơi với máy").tap()
    page.wait_for_url(re.compile("/accounts/guest/"))
    page.locator("main input:visible").fill(unused_name("Bé"))
    page.keyboard.press("Enter")
    page.wait_for_url(TABLE)
    expect_a_deal(page)

    table = TABLE.search(page.url)[0]
    page.goto("/rules/#fair_deal")
    way_back = page.get_by_role("main").get_by_role("link", name="Về bàn")
    expect(way_back).to_be_in_viewport()
    expect(page.locator("#fair_deal h2")).to_be_in_viewport()
    way_back.press("Enter")  # If it is their turn, the call to it lies on top and leads the same way.
    expect(page).to_have_url(table)


def test_a_double_tap_opens_one_table_with_bots_of_the_chosen_level(lobby, site):
    page, _ = lobby(PHONE)
    page.tap("#bot-choices summary")
    page.get_by_label("Dễ").tap()
    expect(page.locator("#bot-choices-made")).to_have_text("Đếm lá · Dễ")
    refused = way(page, "Chơi với máy").evaluate(
        """(button) => {
          const refused = [];
          addEventListener("submit", (event) => refused.push(event.defaultPrevented));
          button.click();
          button.click();
          return refused;
        }"""
    )
    assert refused == [False, True]
    page.wait_for_url(TABLE)
    # After an instant win the bill names the level too.
    expect(page.locator(".seat").get_by_text("Máy · Dễ")).to_have_count(3)


def test_play_now_seats_a_visitor_with_a_waiting_player(new_page, lobby):
    host_page, host = lobby(PHONE)
    code = host.open_table(stake=50, seats=2)
    host_page.goto(f"/tables/{code}/")
    page = new_page(PHONE)
    page.goto("/")
    way(page, "Chơi ngay").tap()
    page.wait_for_url(re.compile("/accounts/signup/"))
    name = sign_up(page)
    page.wait_for_url(re.compile(f"/tables/{code}/"))
    expect(host_page.locator("#stage")).to_contain_text(name)
    host_page.locator("#ready").tap()
    expect_a_deal(page)


def test_the_lobby_follows_tables_as_they_open_fill_and_close(lobby, site):
    page, _ = lobby(PHONE)
    expect(page.locator("#link[data-live]")).to_be_attached()
    host, guest = Player(site.url).sign_up(), Player(site.url).sign_up()
    code = host.open_table(stake=1500, seats=2, turn_seconds=15, first_lead="winner", pass_locks="false")
    row = page.locator(f"[data-code='{code}']")
    expect(row).to_contain_text("Còn 1 ghế")
    expect(row.locator(".stake strong")).to_have_text("1.500")
    expect(row.locator(".badge:visible")).to_have_count(5)
    expect(row.locator(".badge.turn")).to_have_text("15 giây/lượt")
    assert_accessible(page)

    unscripted = lobby(PHONE, java_script_enabled=False)[0]
    assert unscripted.locator(f"[data-code='{code}']").inner_text() == row.inner_text()

    guest.post(f"/tables/{code}/sit/", form_at="/")
    expect(row).to_contain_text("Đủ người")
    expect(button(row, "Ngồi")).to_be_hidden()
    for player in (host, guest):
        player.post(f"/tables/{code}/leave/", form_at="/")
    expect(row).to_have_count(0)

    code = host.open_table(stake=10, seats=2, instant_wins="off")
    button(page.locator(f"[data-code='{code}']"), "Ngồi").tap()
    expect(page).to_have_url(f"/tables/{code}/")
    expect(page.locator("#ready")).to_be_visible()


def test_the_offer_follows_a_clubs_table_and_then_the_players_own_seat(lobby, site):
    page, player = lobby(PHONE)
    mate = Player(site.url).sign_up()
    club = mate.post("/clubs/new/", name="Nhà Ngoại").removeprefix(site.url)
    player.post(f"{club}join/", form_at=club)
    page.reload()
    offer, felt = page.locator(".offer"), page.locator(".play-felt").bounding_box()
    expect(offer).to_have_attribute("data-kind", "lesson")
    table = mate.post(f"{club}play/", form_at=club).removeprefix(site.url)
    expect(offer).to_contain_text(mate.name)
    assert page.locator(".play-felt").bounding_box() == felt
    expect(page.locator(".is-arriving")).to_have_count(0)
    page.locator(".offer .art").tap(force=True)  # The whole card is its button.
    expect(page).to_have_url(table)

    page.goto("/")
    expect(offer).to_have_attribute("data-kind", "table")
    player.post(f"{table}leave/", form_at="/")
    expect(offer).to_have_attribute("data-kind", "club")


def test_the_lobby_says_when_it_is_cut_off_and_comes_back_by_itself(new_page, site):
    page = new_page(PHONE)
    sign_in_as(page, Player(site.url).sign_up())
    network = {"up": False}
    page.route_web_socket(
        "**/ws/updates/*", lambda socket: socket.connect_to_server() if network["up"] else socket.close()
    )
    page.goto("/")
    expect(page.locator("#link")).to_have_text("Đang kết nối lại…")
    network["up"] = True
    expect(page.locator("#link[data-live]")).to_have_text("")


def test_a_private_link_survives_signing_up(new_page, site):
    code = Player(site.url).sign_up().open_table(private="on")
    page = new_page(PHONE)
    page.goto(f"/tables/{code.lower()}/")
    page.get_by_role("link", name="Tôi có tài khoản").tap()
    page.fill("[name=login]", "nobody")
    page.fill("[name=password]", "wrong")
    button(page, "Đăng nhập").tap()
    expect(page.get_by_role("alert")).to_be_visible()
    button(page, "English").first.tap()
    page.get_by_role("link", name="Sign up", exact=True).tap()
    page.wait_for_url(re.compile("/accounts/signup/"))
    sign_up(page)
    expect(page).to_have_url(f"/tables/{code}/")

    page.goto("/")
    expect(page.locator(f"[data-code='{code}']")).to_have_count(0)
    page.get_by_label("Table or event code").fill(code.lower())
    button(page, "Join").tap()
    expect(page).to_have_url(f"/tables/{code}/")


def test_a_player_with_no_chips_claims_relief(lobby, site):
    page, player = lobby(PHONE)
    site.shell(
        "from accounts.models import User; from ledger import accounts, postings;"
        f"wallet = User.objects.get(username={player.name!r}).wallet;"
        "line = postings.Line(wallet.pk, accounts.MINT, wallet.balance, 'deduction');"
        "postings.post(f'test:{wallet.pk}', 'deduction', [line])"
    )
    page.reload()
    assert_accessible(page)
    button(page, "Nhận 5.000 xu").tap()
    expect(page.locator("#balance")).to_have_text("5.000")
    expect(page.locator("[data-kind=relief]")).to_have_count(0)


def test_a_stake_is_tapped_or_typed_as_people_type_it(lobby):
    page, _ = lobby(PHONE)
    page.get_by_role("link", name="Tạo bàn").tap()
    page.wait_for_url("/tables/new/")  # Its buttons do nothing until its script has run.
    stake = page.get_by_label("Mức cược")
    button(page, "1.000").tap()
    expect(stake).to_have_value("1.000")
    stake.fill("1.5")
    page.get_by_label("Bàn riêng").tap()
    button(page, "Tạo bàn").tap()
    expect(stake).to_have_accessible_description(re.compile("1500|1.500"))
    expect(page.get_by_label("Bàn riêng")).to_be_checked()
    stake.fill("1k")
    page.get_by_text("Luật riêng").tap()
    page.get_by_label("Phải tới lượt").tap()
    assert_accessible(page)
    button(page, "Tạo bàn").tap()
    expect(page.locator("#stake")).to_contain_text("1.000")
    expect(page.locator("#terms .is-house-rule")).to_have_count(1)
