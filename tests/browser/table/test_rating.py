"""A rated hand, from the table's terms to the profile."""

from tests.browser.pages import assert_fits_and_is_accessible
from tests.browser.tables import MIXED, RUNS


def test_a_rated_hand_says_so_hints_the_lowest_play_and_bills_the_change(new_game):
    game = new_game().open()
    [rival] = game.rivals
    game.sees("#terms", "Tính hạng")
    game.sees(".seat[data-seat='1'] .seat-detail", "1500?")
    game.deal(RUNS, MIXED, lead=1)
    rival.move("10S")
    game.sees_pile("10S")
    game.press("#hint")
    game.sees("#room", "ván tính hạng chỉ gợi ý nước thấp nhất")
    assert game.selected() == "10H"

    rival.do("leave")
    for cards in ("10H", "3S 4C 5D 6H 7S", "9C 9D", "JS QH KC AD", "2H"):
        game.page.wait_for_selector(".seat[data-seat='0'].is-turn")
        game.play(cards)
    game.sees(".bill-player[data-seat='1'] .bill-rating", "−")
    game.sees(".is-you .bill-rating", "★0")
    assert_fits_and_is_accessible(game.page, f"/players/{rival.name}/")
    game.sees("#rating h2", "tạm tính")
    game.shows("#rating .chart")
