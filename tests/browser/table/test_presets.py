"""A hand under each preset, and the form that offers them."""

import itertools
import json
import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games import rules
from games.pages.house_rules import named
from harness.client import Player
from tests.browser.pages import PHONE, assert_fits_and_is_accessible, sign_in_as
from tests.browser.tables import TablePage, play

RUN = "3S 4S 5S 6S 7S 8S 9S 10S JS QS"
HANDS = ("3S 4S 5S 6S 7S 8S 9S 10S JS QS AC AD AH", "3C 4C 4H 5H 6C 7C 8C 9C 10C JC QC KC 2C")


@pytest.mark.parametrize(
    ("before", "preset", "name", "won"),
    [
        ("thirteen", "dem_la", "Đếm lá", "+29"),
        ("dem_la", "traditional", "Truyền thống", "+5"),
        ("traditional", "thirteen", "Thirteen", "+2"),
    ],
)
def test_the_host_picks_a_preset_and_the_same_hand_pays_by_it(new_game, before, preset, name, won):
    """The loser plays no card and holds a black 2."""
    game = new_game(form={"preset": before, "chips": "off"}).open()
    for button in ("#open-host", "#change-terms", f"[name=preset][value={preset}]", "#save-terms"):
        game.press(button)
    game.sees("#terms", name)
    game.deal(*HANDS)
    play(game, (0, RUN), (1, "pass"))
    game.sees("#advice", "bạn đi trước")
    game.play("AC AD AH")
    game.sees(".bill-player.is-you .bill-net", won)
    hand = game.rivals[0].state()["hand"]
    assert hand["house_rules"] == rules.PRESETS[preset].to_json()
    rules_page = game.page.request.get(game.page.get_attribute("#table-rules", "href")).text()
    assert f'aria-current="page">{name}<' in rules_page


def test_the_stake_has_its_label_before_the_rules_script_arrives(site, new_page):
    sign_in_as(page := new_page(PHONE), Player(site.url).sign_up())
    page.route("**/house-rule-fields*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto("/tables/new/")
    expect(page.locator("[name=scoring]:checked")).to_have_count(0)
    expect(page.locator("#id_stake")).to_have_accessible_name(re.compile("mỗi lá"))


def test_the_form_follows_a_preset_and_no_clock_and_the_table_names_them(site, new_page):
    form = TablePage(page := new_page(PHONE))
    sign_in_as(page, Player(site.url).sign_up())
    page.goto("/tables/new/")
    for choice in ("[name=preset][value=thirteen]", "#house-rules summary"):
        form.press(choice)
    expect(page.locator("[name=side_payments][value=false]")).to_be_checked()
    form.sees("#stake-field", "mỗi điểm")
    form.press("[name=side_payments][value=true]")
    form.sees("#house-rules summary", "Có phạt")
    form.press("[name=turn_seconds][value='0']")
    form.hides("#stake-field")
    assert_fits_and_is_accessible(page)
    form.press(".open-table")
    for words in ("Thirteen", "Có phạt", "Chỉ tính điểm", "Không tính giờ", "Bàn riêng"):
        form.sees("#terms", words)

    keys, values = rules.HOUSE_RULE_VALUES, rules.HOUSE_RULE_VALUES.values()
    every = [
        rules.HouseRules(**dict(zip(keys, one, strict=True))).to_json() for one in itertools.product(*values)
    ]
    script = """async (every) => {
        const { namesOf } = await import("/static/common/house-rules.js");
        return JSON.parse(every).map((rules) => namesOf(rules).join(", "));
    }"""
    with translation.override("vi"):
        assert page.evaluate(script, json.dumps(every)) == [named(chosen).text for chosen in every]
