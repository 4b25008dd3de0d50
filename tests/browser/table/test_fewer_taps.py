"""Passing ahead or automatically, a lead's combinations, and the pace alone with bots."""

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible
from tests.browser.tables import FOUR_PAIRS, HIGH, MIXED, RUNS, Rival, commands_of

LOW = "3S 3C 3D 4S 4C 4D 6S 6C 6D 7S 7C 7D 9S"
TOP = "9H 10S 10C 10D JS JC JD KS KC KD AS AC AD"


def test_a_lead_in_one_tap_and_passes_that_need_none_on_the_turn(new_game):
    game = new_game(players=3, language="en", form={"instant_wins": "off"})
    sent, (second, third), button = commands_of(game.page), game.rivals, game.page.locator("#pass")
    game.open().deal(RUNS, MIXED, HIGH)
    expect(game.page.locator("#leads button")).to_have_text(["3–7", "9 9", "9–A"])
    assert_accessible(game.page)
    game.press("#leads [value='9C 9D']")
    assert game.selected() == "9C 9D"
    game.press("#leads [value='3S 4C 5D 6H 7S']")
    assert game.selected() == "3S 4C 5D 6H 7S"
    game.play("3S")
    game.hides("#leads")

    def choose_to_pass_on(cards):
        second.move(cards)
        game.sees_pile(cards)
        game.press("#pass")
        expect(button).to_have_attribute("aria-pressed", "true")

    choose_to_pass_on("4H")
    third.move("7H")  # The player could beat this, so is asked again.
    game.sees("#advice", "Your turn")
    game.play("9C")

    choose_to_pass_on("10S")
    game.press("#pass")
    expect(button).to_have_attribute("aria-pressed", "false")
    game.press("#pass")
    third.move("pass")
    second.move("8C 8D")
    third.move("JD JH")
    game.sees("#advice", "you can only pass")
    assert sent.count("pass") == 1

    game.press("#open-settings")
    expect(game.page.locator("#pace-fast")).to_be_disabled()
    game.press("#auto-pass")
    game.press("#settings .sheet-head button")
    second.move("pass")
    third.move("QC QD")
    second.move("pass")
    game.sees("#advice", "to play")
    assert sent.count("pass") == 3 and not second.state()["seats"][0]["timed_out"]


# Notes how long the page waits before each pass that it makes by itself, and makes it at once.
NOTE_WAITS = """const later = setTimeout;
window.waits = [];
window.setTimeout = (action, delay, ...rest) => {
    const passes = /\\.pass\\b/.test(action);
    if (passes) waits.push(delay);
    return later(action, passes ? 0 : delay, ...rest);
};"""


def test_among_people_the_automatic_pass_is_offered_once_and_takes_as_long_as_a_person(new_game):
    game = new_game(language="en", form={"instant_wins": "off"})
    page, (rival,) = game.page, game.rivals
    page.add_init_script(NOTE_WAITS)
    game.open().deal(RUNS, HIGH, lead=1)
    rival.move("7H")
    game.sees("#advice", "Your turn")
    game.hides("#offer-auto-pass")
    game.press("#pass")
    rival.move("JD JH")
    game.shows("#offer-auto-pass")
    game.press("#pass")
    rival.move("QC QD")
    game.sees_pile("QC QD")
    game.hides("#offer-auto-pass")
    assert page.evaluate("waits") == []

    page.evaluate("localStorage.removeItem('tienlen.preferences')")
    page.reload()
    game.press("#offer-auto-pass")
    rival.move("KD KH")
    rival.move("8H")
    waits = page.evaluate("waits")
    assert len(waits) == 2 and all(1200 <= wait <= 3000 for wait in waits)


def test_alone_with_bots_the_pass_is_automatic_until_it_is_switched_off(new_game):
    game = new_game(players=1, language="en", form={"instant_wins": "off"}).open()
    me = Rival(game.player, game.code, game.sockets)
    me.do("add_bot")
    game.deal(LOW, TOP)  # Nothing in the first beats anything in the second.
    game.press("#open-settings")  # before the first play, since the bot soon goes out
    expect(game.page.locator("#auto-pass")).to_be_checked()
    me.move("3S")
    me.until(lambda state: state["hand"]["step"] >= 3)
    game.hides("#offer-auto-pass")
    game.press("#auto-pass")
    game.shows("#pass.is-urged")
    game.hides("#offer-auto-pass")


def test_the_pace_chosen_alone_with_bots_ends_in_company_and_is_remembered(new_game):
    game = new_game(players=1, language="en", form={"instant_wins": "off"}).open()
    Rival(game.player, game.code, game.sockets).do("add_bot")
    game.deal(RUNS, FOUR_PAIRS)
    clock = game.page.locator(".seat[data-seat='0'] .seat-seconds")
    expect(clock).not_to_be_empty()
    game.press("#open-settings")
    game.press("#pace-fast")
    game.press("#pace-untimed")
    expect(clock).to_be_empty()

    visitor = game.join()
    expect(clock).not_to_be_empty()
    expect(game.page.locator("#pace-untimed")).not_to_be_checked()
    visitor.do("leave")
    visitor.until(lambda state: state["table"]["fast"] and state["table"]["untimed"])
    expect(game.page.locator("#pace-untimed")).to_be_checked()
