import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from harness.server import Site, wait_for
from tests.browser.pages import PHONE, assert_accessible
from tests.browser.tables import Game


@pytest.fixture
def own_site(tmp_path):
    """Not the shared one: other tests replace its cards, and the audit would rightly object."""
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.quick_settings").prepare()
    made = site.manage("make_admin", "Quản Lý")
    site.admin_password = re.search(r"Password: (\S+)", made.stdout)[1]
    with site:
        yield site


def deal_fairly(game):
    game.press("#ready")
    game.rivals[0].do("ready")
    expect(game.page.locator(".held")).to_have_count(13)


def test_an_operators_day_leaves_the_books_whole(own_site, new_page):
    game = Game(own_site, new_page(PHONE, url=own_site.url), ["Đặng Bình", "Gà Con"], instant_wins="off")
    rival = game.rivals[0]
    game.open()
    office = new_page(url=own_site.url)

    def follow(*names):
        for name in names:
            office.get_by_role("link", name=name, exact=True).first.click()

    def confirm(reason=None):
        if reason:
            office.get_by_label("Lý do").fill(reason)
        office.locator("button[name=confirm]").dblclick()
        expect(office.locator(".messagelist")).to_be_visible()

    def wallets():
        return [
            row[0]
            for row in own_site.sql("SELECT balance FROM ledger_account WHERE owner_id > 1 ORDER BY id")
        ]

    office.goto("/admin/")
    office.fill("[name=login]", "quản lý")
    office.fill("[name=password]", own_site.admin_password)
    office.press("[name=password]", "Enter")
    expect(office.get_by_role("heading", level=1)).to_have_text("Tổng quan")
    assert_accessible(office)

    follow("Người chơi")
    office.fill("#searchbar", "dang binh")
    with office.expect_navigation():
        office.press("#searchbar", "Enter")
    assert_accessible(office)
    follow("Đặng Bình", "Tặng xu")
    office.fill("[name=amount]", "2,5k")
    office.fill("[name=reason]", "Quà Tết")
    office.get_by_role("button", name="Xem trước").click()
    expect(office.locator("#preview")).to_contain_text("52.500")
    assert_accessible(office)
    confirm()
    expect(office.locator("#balance")).to_have_text("52.500")
    game.sees("#room", "52.500")
    assert_accessible(office)

    office.get_by_role("link", name=re.compile(r"^#\d+")).first.click()
    follow("Đảo bút toán")
    confirm("Tặng nhầm")
    expect(office.locator("#balance")).to_have_text("50.000")

    deal_fairly(game)
    assert wallets() == [30_000, 30_000]
    follow(game.code, "Hủy ván")
    confirm("Máy chủ <lỗi>")
    game.sees("#notice", "Máy chủ <lỗi>")
    assert wallets() == [50_000, 50_000]

    deal_fairly(game)
    follow("Gà Con", "Cấm")
    confirm("Gian lận")
    with pytest.raises(ConnectionClosed):
        rival.until(lambda state: False)
    game.sees("#notice", "Gà Con đã bị mời khỏi bàn.")
    assert "Gian lận" not in game.page.content()

    follow(game.code, "Đóng bàn")
    confirm("Hết giờ")
    # The banned player's turns time out at once, so the other plays out card by card.
    for card in game.held().split():
        game.players[0].move(card)
    wait_for(lambda: own_site.sql("SELECT phase FROM games_table") == [("closed",)])
    assert wallets()[0] > 50_000 and sum(wallets()) == 100_000

    office.click("#account summary")
    office.get_by_role("button", name="English").click()
    follow("Staff actions")
    expect(office.locator("#result_list .field-what")).to_have_text(
        ["Close the table", "Ban", "Void the hand", "Reverse the posting", "Grant chips", "Set roles"]
    )
    follow("Ledger", "Export the ledger")
    with office.expect_download() as download:
        office.get_by_role("button", name="Download CSV").click()
    assert "Tặng nhầm" in download.value.path().read_text("utf-8-sig")

    audit = own_site.manage("audit_ledger")
    assert audit.returncode == 0, audit.stdout + audit.stderr
    game.sockets.close()
