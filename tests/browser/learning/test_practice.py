"""Lessons, puzzles and playing on, as a player on a small phone meets them."""

from playwright.sync_api import expect

from games.puzzles.collection import puzzles
from harness.client import Player
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import SUITS, TablePage, play, run_of
from tests.practice.test_puzzles import solution_of

HURRY = "const later = setTimeout; window.setTimeout = (run, ms) => later(run, ms === 700 ? 0 : ms);"


def move(table, action):
    table.shows("#room.is-my-turn")
    table.press("#pass") if action == "pass" else table.play(action)


def test_a_puzzle_is_missed_refuted_and_solved_and_the_next_is_given_up(site, new_page):
    page, puzzle = new_page(PHONE), puzzles()[225]
    page.add_init_script(HURRY)
    table = TablePage(page)
    sign_in_as(page, Player(site.url).sign_up())
    page.goto("/puzzles/225/")
    expect(page.locator("#unseen svg")).to_have_count(puzzle.unseen.bit_count())
    table.press("#open-played")
    expect(page.locator("#played .playing-card")).to_have_count(sum(puzzle.played).bit_count())
    table.press("#played [data-closes]")
    assert_fits_and_is_accessible(page)

    move(table, puzzle.obvious)
    table.sees("#result-title", "có thể thua")
    expect(page.locator("#result .holdings .playing-card")).to_have_count(puzzle.unseen.bit_count())
    assert_fits_and_is_accessible(page)
    table.press("#retry")
    for action in solution_of(puzzle):
        move(table, action)
    table.sees("#result-title", "Giải được rồi")
    table.press("#next")
    page.wait_for_url("**/puzzles/1/")
    move(table, puzzles()[1].obvious)
    table.press("#solution")
    table.sees("#result-title", "Lời giải")
    page.goto("/puzzles/")
    table.sees("#tally", "1")


def test_a_lesson_says_why_a_move_is_wrong_keeps_its_place_and_is_ticked(new_page):
    page = new_page(PHONE)
    page.add_init_script(HURRY)
    table = TablePage(page)
    page.goto("/practice/lessons/leftovers/")
    table.press("#begin")
    move(table, "pass")
    table.sees("#coach", "bị cóng")
    assert_fits_and_is_accessible(page)
    move(table, "KD KH")
    table.sees("#result-bill", "thoát cóng")
    page.reload()
    table.sees("#progress", "2 / 2")
    move(table, "2D")
    table.press("#to-lessons")
    expect(page.locator(".is-done a")).to_have_attribute("href", "/practice/lessons/leftovers/")


def test_a_hand_is_played_on_through_a_reload_to_its_bill(new_game):
    game = new_game(form={"instant_wins": "off"}).open().deal(SUITS[3], SUITS[0])
    page, [rival] = game.page, game.rivals
    play(game, (0, run_of("H")), (1, "pass"), (0, "2H"))
    hand = rival.until(lambda state: "chips" in (state["hand"]["result"] or {}))["hand"]

    page.add_init_script(HURRY)
    page.goto(f"/hands/{hand['id']}/play/?step=0")
    move(game, run_of("H"))
    game.shows("#room.is-my-turn")
    page.reload()
    game.shows("#room.is-my-turn")
    assert game.held() == "2H"
    assert_fits_and_is_accessible(page)
    game.hold_showdowns()
    move(game, "2H")
    expect(page.locator(".seat[data-seat='1'] .seat-cards .playing-card")).to_have_count(13)
    game.press("#stage")
    game.sees("#result-bill", "Tèo")
    assert_fits_and_is_accessible(page)
    game.press("#again")
    expect(page.locator(".held")).to_have_count(13)
