"""From the bill to the review, its costliest moment, playing on, and the profile."""

import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_fits_and_is_accessible
from tests.browser.tables import SUITS, TablePage, play, run_of

MINE = "3S 3H 4S 5S 6S 7S 8S 9S 10S JS QS 2D 2H"
THEIRS = "3C 4C 5C 6C 7C 8C 9C 10C JC QC AS AC 2S"
REVIEW_MS = 120_000  # It takes seconds of CPU.


def lose_a_won_hand(game):
    """With 3H and 2H against a last ace, the page leads the 3."""
    [rival] = game.rivals
    game.open().deal(MINE, THEIRS)
    for theirs, mine in (
        ("2S", "3S"),
        ("3C 4C 5C 6C 7C 8C 9C 10C JC QC", "pass"),
        ("AS", "pass"),
        ("pass", "2D"),
    ):
        game.shows(".is-my-turn")
        game.press("#pass") if mine == "pass" else game.play(mine)
        rival.move(theirs)
        game.sees_pile("" if theirs == "pass" else theirs)
    play(game, (0, "4S 5S 6S 7S 8S 9S 10S JS QS"), (1, "pass"))
    game.sees_pile("")
    game.play("3H")
    rival.move("AC")


def test_one_tap_on_the_bill_shows_the_costliest_moment_which_can_be_played_again(new_game):
    game = new_game(PHONE, form={"instant_wins": "off"})
    lose_a_won_hand(game)
    with game.page.expect_popup() as opened:
        game.press("#result-hand")
    page = opened.value
    hand, moment = TablePage(page), page.locator(".moment", has_text="Nước 11")
    expect(moment).to_be_visible(timeout=REVIEW_MS)
    expect(page.locator("#review-summary")).to_be_in_viewport()
    hand.sees("#review-summary", "Bài rất đẹp.")
    expect(moment).to_contain_text(f"{game.rivals[0].name} chỉ còn một lá")
    expect(moment.locator(".loss")).to_have_text(re.compile(r"−\d+ lá"))
    cards = moment.locator("[data-card]").evaluate_all("all => all.map((card) => card.dataset.card)")
    assert cards == ["3H", "2H"] * 2  # The hand, and then the move played and the better one.
    expect(moment).to_contain_text("Bạn đi trước")
    assert_fits_and_is_accessible(page)

    moment.get_by_role("button").tap()
    expect(page.locator("#opinion [data-card='2H']")).to_be_in_viewport()
    expect(page.locator(".seat[data-seat='1'] .seat-cards .playing-card")).to_have_count(0)
    hand.press("#play-on")
    expect(page.locator(".held")).to_have_count(2)
    hand.shows(".is-my-turn")
    hand.press("#hint")
    hand.press("#play[aria-disabled=false]")
    expect(page.locator(".held")).to_have_count(1)
    assert hand.held() == "3H"

    page.goto("/history/")
    hand.press("#hands a")
    hand.press(".hand-links [href='#review']")
    expect(moment).to_be_visible()
    assert_fits_and_is_accessible(page, f"/players/{game.player.name}/")
    hand.sees("#mistakes", "1 ván đã phân tích")


def test_a_review_that_arrives_leaves_the_bots_answer_on_show(new_game):
    game = new_game(PHONE, form={"instant_wins": "off"})
    game.open().deal(*SUITS[:2])
    me, rival = game.players
    hand_id = me.state()["hand"]["id"]
    for player, move in ((me, run_of("S")), (rival, "pass"), (me, "2S")):
        player.move(move)
    page, held = game.page, []
    page.route("**/review/", lambda route: held.append(route))
    page.goto(f"/hands/{hand_id}/?step=2#review")
    game.press("#ask")
    expect(page.locator("#opinion [data-card='2S']")).to_be_visible()
    answer = page.locator("#opinion").text_content()
    line = {"seat": 0, "decisions": [], "shares": [], "unit": "cards", "deal": {"worth": 0, "grade": "weak"}}
    held[0].fulfill(json={"status": "done", "review": line})
    game.shows("#review-note")
    expect(page.locator("#opinion")).to_have_text(answer)
