from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, assert_accessible
from tests.browser.tables import MIXED, RUNS


def test_a_hand_is_played_by_keyboard_alone_and_read_aloud(new_game):
    game = new_game(DESKTOP, language="en", reduced_motion="no-preference").open()
    page, (rival,) = game.page, game.rivals

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    def enter(selector):
        expect(page.locator(selector)).to_be_focused()
        keys("Enter")

    game.press = enter
    game.deal(RUNS, MIXED, lead=1)
    rival.move("10S 10C")
    game.sees("#announcer", f"{rival.name} played Pair of 10s: 10 of spades, 10 of clubs. 11 cards left.")
    keys("p")
    rival.move("8C 8D")
    game.sees_pile("8C 8D")

    keys("Home", *["ArrowRight"] * 5)
    expect(page.get_by_role("button", name="9 of clubs")).to_be_focused()
    keys("Space")
    assert game.selected() == "9C 9D"
    keys("Escape")
    assert game.selected() == ""
    keys("Space", "Enter")
    rival.move("pass")
    game.sees("#announcer", f"{rival.name} passed.")

    keys("End", "Space", *["Tab"] * 4)
    enter("#play")
    for _ in range(2):
        rival.move("pass")
        game.sees("#advice", "you lead")
        keys("ArrowLeft", "Home", *["Space", "ArrowRight"] * 5, "Enter")

    game.sees("#announcer", "You win!")
    game.sees("#announcer", "Your result: +1,500 chips.")
    game.shows("#result")
    assert_accessible(page)
    enter("#ready")
    rival.until(lambda state: state["seats"][0]["ready"])
