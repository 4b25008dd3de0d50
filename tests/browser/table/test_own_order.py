"""Putting the cards in one's own order."""

from playwright.sync_api import expect

from tests.browser.pages import DESKTOP
from tests.browser.table.test_modules import run
from tests.browser.tables import MIXED, RUNS, Rival


def rows(game):
    return [game._values(".held.is-behind"), game._values(".held:not(.is-behind)")]


def before(game, card):
    spot = game.spot(card)
    return spot | {"x": spot["x"] - 10}


def test_a_finger_carries_cards_and_their_order_outlasts_plays_sorting_and_a_reload(new_game):
    game = new_game().open().deal(RUNS, MIXED)
    expect(game.page.locator(".is-arriving")).to_have_count(0)
    game.touch(game.spot("7S"), before(game, "4C"), hold=True)
    assert rows(game) == ["3S 7S 4C 5D 6H", "9C 9D 10H JS QH KC AD 2H"]
    # A pull out of the row needs no wait.
    game.touch(game.spot("2H"), game.spot("2H") | {"y": game.spot("3S")["y"]}, before(game, "3S"))
    own = ["2H 3S 7S 4C 5D 6H", "9C 9D 10H JS QH KC AD"]
    assert (rows(game), game.selected()) == (own, "")
    game.touch(game.spot("9C"), {"x": 200, "y": 100})  # Let go far away, a card returns.
    assert rows(game) == own

    game.touch(game.spot("KC"), hold=True)  # A slow tap still picks.
    assert game.selected() == "KC"
    game.tap("KC")
    game.drag("7S", "6H")
    assert (rows(game), game.selected()) == (own, "7S 4C 5D 6H")
    game.play("3S")
    own[0] = "2H 7S 4C 5D 6H"
    assert rows(game) == own

    game.press("#sort")
    assert game.held() == "4C 5D 6H 7S 9C 9D 10H JS QH KC AD 2H"
    game.press("#sort")
    assert game.held() == "9D 2H 9C 10H JS QH KC AD 4C 5D 6H 7S"
    game.press("#sort")
    assert rows(game) == own
    game.page.reload()
    expect(game.page.locator(".held")).to_have_count(12)
    assert rows(game) == own

    assert game.stored("hand-order")
    Rival(game.player, game.code, game.sockets).do("leave")
    game.hides("#hand")
    assert game.stored("hand-order") is None


def test_keys_and_a_mouse_move_cards_and_the_order_outlasts_a_lost_signal(new_game):
    game = new_game(DESKTOP, language="en", allow="WebSocket|ERR_")
    page, lines = game.page, []
    page.route_web_socket("**/ws/tables/**", lambda line: lines.append((line, line.connect_to_server())))
    game.open().deal(RUNS, MIXED, lead=1)
    page.focus(".held[value='2H']")
    for key in ("Shift+Home", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".held[value='2H']")).to_be_focused()
    game.sees("#announcer", "2 of hearts: place 2 of 13.")

    page.mouse.move(**game.spot("AD"))
    target = before(game, "3S")
    page.mouse.down()
    game.shows(".held.is-carried")
    shift = """(card) => {
        for (const slide of card.getAnimations()) slide.finish();
        return new DOMMatrix(getComputedStyle(card).transform).e;
    }"""
    first, last = (page.locator(f".parts-left[value='{card}']").evaluate(shift) for card in ("3S", "KC"))
    assert first == 0 > last  # The row parts, and its far end stays on the screen.
    page.mouse.move(**target)
    page.mouse.up()
    own = "AD 3S 2H 4C 5D 6H 7S 9C 9D 10H JS QH KC"
    assert (game.held(), game.selected()) == (own, "")

    for end in lines[0]:
        end.close()
    game.rivals[0].move("3H")
    game.sees_pile("3H")
    assert len(lines) > 1 and game.held() == own


def test_neighbours_that_make_a_combination_lie_together(new_page):
    page = new_page()
    page.goto("/accounts/login/")
    groups = "(m, text) => m.groupsAsLaid(text.split(' ')).map((group) => group.join(' '))"
    found = run(page, "table/hand/arrange", groups, "2H 4C 9D 9C 10H JS QH 7S 6H 5D KC KD 3S")
    assert found == ["2H 4C 9D", "9C 10H JS QH", "7S 6H 5D", "KC KD", "3S"]
