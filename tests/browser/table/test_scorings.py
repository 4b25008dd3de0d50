"""Each scoring on the table, the bill and the replay, with chips and without."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, assert_fits_and_is_accessible
from tests.browser.tables import SUITS, passes, play, run_of


def open_game(new_game, players, language="vi", **form):
    return new_game(players=players, form={"instant_wins": "off", **form}, language=language).open()


def anchors(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map((link) => link.hash)")


@pytest.mark.parametrize(
    ("scoring", "chips", "warning", "lines", "net", "rules"),
    [
        (
            "cards",
            "off",
            "26 lá",
            ["Thắng ván: +4 lá", "Bài còn lại: −1 lá", "Thối heo đen: −3 lá"],
            "+4 lá",
            "money cards_left rotten money",
        ),
        (
            *("winner_takes_all", "on", "400 xu"),
            [
                "Thắng ván: +3 điểm × 100 = +300",
                "Thua ván: −2 điểm × 100 = −200",
                "Thối heo đen: −1 điểm × 100 = −100",
            ],
            *("+300", "scorings winner_takes_all points scorings"),
        ),
    ],
)
def test_the_warning_and_the_bill_are_in_the_scorings_unit(
    new_game, scoring, chips, warning, lines, net, rules
):
    game = open_game(new_game, 2, scoring=scoring, chips=chips).deal(SUITS[3], SUITS[0], lead=1)
    (rival,) = game.rivals
    game.press("#leave")
    game.sees("#leaving-cost", warning)
    game.press("#stay")
    expect(game.page.locator(".seat-detail")).to_have_count(1 if chips == "on" else 0)
    rival.move(run_of("S"))
    game.sees_pile(run_of("S"))
    game.play(run_of("H"))
    rival.move("pass")
    game.sees(".pile", "Bạn đi trước")
    game.play("2H")
    game.shows("#result-hand")
    expect(game.page.locator(".bill-lines li")).to_have_text(lines)
    expect(game.page.locator(".is-you .bill-net")).to_have_text(net)
    game.press("#bill-details")
    assert anchors(game.page, ".bill a") == [f"#{rule}" for rule in rules.split()]
    assert_accessible(game.page)
    rules_page = game.page.request.get("/rules/").text()
    assert all(f'id="{rule}"' in rules_page for rule in rules.split())


def test_places_for_chips_from_going_out_to_the_replay_under_terms_that_have_changed(new_game):
    game = open_game(new_game, 3, "en", scoring="places").deal(SUITS[3], SUITS[0], SUITS[1], lead=1)
    second, last = game.rivals
    second.move(run_of("S"))
    last.move(run_of("C"))
    game.sees_pile(run_of("C"))
    game.play(run_of("H"))
    second.move("pass")
    last.move("pass")
    game.sees(".pile", "You lead")
    game.play("2H")
    game.sees("#placed", "You came first!")
    game.hides("#pass")
    game.press("#leave")
    game.sees("#leaving-cost", "leaving does not change it")
    game.press("#stay")
    second.move("pass")
    last.move("pass")
    game.sees(".pile", f"so the next player, {second.name}, leads")
    assert_accessible(game.page)
    second.move("2S")
    game.shows("#result-hand")
    lines = [
        f"From {last.name} (Came last): +2 points × 100 = +200",
        f"From {last.name} (Stuck with a black 2): +1 point × 100 = +100",
        f"Came last, to {game.player.name}: −2 points × 100 = −200",
        f"Stuck with a black 2, to {second.name}: −1 point × 100 = −100",
    ]
    expect(game.page.locator(".bill-lines li")).to_have_text(lines)
    assert_accessible(game.page)

    game.press("#result-close")
    game.press("#open-host")
    game.press("#change-terms")
    game.press("[name=preset][value=dem_la]")
    game.press("[name=chips][value=false]")
    game.press("#save-terms")
    game.sees("#terms", "For the score")
    game.press("#last-result")
    expect(game.page.locator(".bill-lines li")).to_have_text(lines)
    game.sees(".bill-terms", "Play for places · 100 chips a point")

    page = game.page
    path = page.locator("#result-hand").evaluate("(link) => link.pathname")
    assert_fits_and_is_accessible(page, f"{path}?step=6")
    game.sees("#caption", f"{game.player.name} came first.")
    expect(page.locator(".is-place")).to_have_text(["First"])
    assert_fits_and_is_accessible(page, f"{path}?step=8")
    game.sees(".pile", f"so the next player, {second.name}, leads")
    game.press("#forward")
    game.sees("#caption", f"{second.name} came second. {last.name} came last.")
    expect(page.locator(".is-place")).to_have_text(["First", "Second", "Last"])
    assert anchors(page, ".bill a[href*=rules]") == ["#place", "#points", "#place", "#points", "#scorings"]


def test_a_play_that_closes_its_own_trick_stays_in_sight_and_in_the_replay(new_game):
    game = open_game(new_game, 3, scoring="places", chips="off").deal(SUITS[0], SUITS[1], SUITS[3])
    passer, beater = game.rivals
    game.play("2S")
    passer.move("2C")
    beater.move("2H")
    game.sees_pile("2H")
    game.press("#pass")
    passer.move("pass")
    beater.move("3H")
    game.sees_pile("3H")
    game.play("AS")
    passer.move("pass")
    beater.move("pass")
    game.sees_pile("")
    play(game, (0, "3S 4S 5S 6S 7S 8S 9S 10S"), *passes(1, 2))
    game.sees_pile("")
    game.play("JS QS KS")
    passer.move("pass")
    beater.move("QH KH AH")
    game.sees(".pile", f"{beater.name} đi trước")
    expect(game.page.locator(".trick [data-card]")).to_have_count(3)
    expect(game.page.locator("#announcer p").last).to_contain_text(f"{beater.name} đánh Sảnh 3 lá")
    beater.move("4H 5H 6H 7H 8H 9H 10H JH")
    game.shows("#result-hand")
    game.page.goto(game.page.locator("#result-hand").evaluate("(link) => link.pathname") + "?step=15")
    game.sees("#caption", f"{beater.name} đánh Sảnh 3 lá")
    expect(game.page.locator(".trick [data-card]")).to_have_count(3)
