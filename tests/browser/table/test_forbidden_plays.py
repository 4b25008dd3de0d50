"""What the table says of a play that only a house rule forbids."""

import json

from playwright.sync_api import expect

NINE = "3S 4S 5S 6S 7S 8S 9S 10S JS"


def table(new_game, **house_rules):
    game = new_game(language="en")
    game.site.set_table(game.code, house_rules=json.dumps({"instant_wins": "off", **house_rules}))
    return game.open()


def test_the_page_explains_a_play_that_would_leave_only_twos(new_game):
    game = table(new_game, finish_on_two=False)
    game.deal(f"3S 3C {NINE[3:]} KC KD 2H", "3D 4C 5C 5D 6C 7D 8C 9D 10C JD QC AS AC")
    [rival] = game.rivals
    game.play(NINE)
    rival.move("pass")
    game.sees_pile("")
    game.play("3C")
    rival.move("4C")
    game.sees_pile("4C")
    game.press("#pass")
    rival.move("5C 5D")
    game.sees("#advice", "Your answer would leave only 2s")
    game.tap("KC", "KD")
    game.sees("#advice", "you cannot be left with only 2s")
    expect(game.page.locator("#play")).to_have_attribute("aria-disabled", "true")


def test_the_page_explains_that_a_quad_does_not_chop_a_pair_of_twos(new_game):
    game = table(new_game, quad_chops_pair=False)
    game.deal("3C 4C 5C 6C 8C 10C JC QC KS KC KD KH AH", f"{NINE} QS AS 2S 2H", lead=1)
    game.rivals[0].move("2S 2H")
    game.sees("#advice", "Nothing beats the pile")
    game.tap("KS", "KC", "KD", "KH")
    game.sees("#advice", "does not chop a pair of 2s at this table")
