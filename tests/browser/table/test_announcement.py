import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import FOUR_PAIRS, RUNS

LONG = "<b>Tối nay</b> có giải, " * 8


@pytest.fixture
def announce(site):
    def announce(number, text):
        site.sql(
            "INSERT OR REPLACE INTO accounts_sitesettings (id, name, contact, about, relief_chips, joining,"
            " invitation_code, announcement_number, announcement)"
            " VALUES (1, '', '', '', 5000, 'anyone', '', ?, ?)",
            number,
            text,
        )

    yield announce
    site.sql("DELETE FROM accounts_sitesettings")


def test_an_announcement_reaches_a_hand_and_the_lobby_hides_no_seat_and_stays_closed(
    new_game, new_page, announce
):
    game = new_game(form={"instant_wins": "off"}).open().deal(RUNS, FOUR_PAIRS)
    lobby = new_page(PHONE)
    sign_in_as(lobby, game.player)
    lobby.goto("/")
    announce(1, LONG)
    game.sees("#announcement", LONG.strip())
    banner, seat = game.page.locator("#announcement"), game.page.locator("[data-place=top]")
    folded = banner.bounding_box()
    assert folded["y"] + folded["height"] <= seat.bounding_box()["y"]
    assert folded["x"] + folded["width"] <= game.page.locator("#chat-toggle").bounding_box()["x"] + 1
    game.press("#announcement-text")
    assert banner.bounding_box()["height"] > folded["height"] + 20
    game.press("#announcement-text")
    assert banner.bounding_box() == folded
    assert_fits_and_is_accessible(game.page)
    game.play("3S")
    game.press("#announcement-close")
    game.hides("#announcement")
    game.page.reload()
    game.shows("#hand")
    game.hides("#announcement")

    expect(lobby.locator("#announcement")).to_contain_text(LONG.strip())
    announce(2, "")
    expect(lobby.locator("#announcement")).to_be_hidden()
    announce(3, "Mai nghỉ")
    game.sees("#announcement", "Mai nghỉ")
