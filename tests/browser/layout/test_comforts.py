"""The waiting table, the chat, the dialogs' clock, a sorted hand and the offer of the automatic pass."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout.survey import SIZES, Survey, longest_names
from tests.browser.pages import PHONE
from tests.browser.tables import FLASH_MS, Game

in_both_languages = pytest.mark.parametrize("language", ["vi", "en"])

ABOVE_A_KEYBOARD, LOW_SIDEWAYS = (360, 330), (568, 260)

TWO_STRAIGHTS = "3S 4C 5D 7S 8C 9D JS JH QH KC AD 2D 2H"
LONG_STRAIGHT = "3C 4S 5C 6S 6H 7D 8H 9S 10C QS QD KH AS"
THE_REST = "3D 4D 5S 6C 7C 8S 9C 10S JC QC KS AC 2S"

SEEN = """const seen = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({visibilityProperty: true}))
    .map((element) => element.getBoundingClientRect());"""

ONE_MAIN_ACTION = f"""() => {{
    {SEEN}
    const [main, tools] = [seen("#room .primary"), seen("#lounge-tools .button")];
    return [
        main.length !== 1 && `${{main.length}} main actions`,
        new Set(tools.map((tool) => tool.top)).size > 1 && "the tools lie in several rows",
    ].filter(Boolean);
}}"""

GROUPS_TOUCH = """() => [...document.querySelectorAll(".starts-group")].flatMap((card) => {
    const [own, last] = [card, card.previousElementSibling].map((held) => held.getBoundingClientRect());
    return own.top === last.top && own.left < last.right ? [`${card.value} touches another group`] : [];
})"""


def out_of_reach(*selectors):
    """A script that lists the elements whose top or bottom is scrolled away, cut off or covered."""
    return f"""() => {list(selectors)}.filter((selector) => {{
        const element = document.querySelector(selector);
        const {{left, width, top, bottom}} = element.getBoundingClientRect();
        const hits = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
        return !hits(top + 2) || !hits(bottom - 2);
    }}).map((selector) => `${{selector}} is out of reach`)"""


def look_at_sizes(survey, state, sizes, also):
    survey.sizes = sizes
    survey.look(state, also=also)
    survey.sizes = SIZES
    survey.page.set_viewport_size(PHONE["viewport"])


@pytest.fixture
def host(site, new_page, language):
    """A host alone at a private table, and the names of those who will come."""
    first, *names = longest_names({"vi": "Cv", "en": "Ce"}[language])
    game = Game(site, new_page(PHONE, language=language), [first], seats=4, private="on", instant_wins="off")
    yield game.open(), Survey(game.page), names
    game.sockets.close()


@in_both_languages
def test_from_the_waiting_table_to_the_chat(host):
    game, survey, names = host
    page = game.page
    look_at_sizes(survey, "alone", [LOW_SIDEWAYS, *SIZES], ONE_MAIN_ACTION)
    game.press("#add-bot")
    survey.look("adding bots")
    game.press("#seat-menu [data-closes]")

    second, third = game.rivals = [game.join(name) for name in names[:2]]
    game.site.set_deal(game.code, [TWO_STRAIGHTS, LONG_STRAIGHT, THE_REST], 1)
    second.do("ready")
    game.press("#ready")
    game.shows("#start")
    survey.look("one is not ready", also=ONE_MAIN_ACTION)
    third.do("ready")

    game.hold_timers(FLASH_MS)
    game.press("#sort")
    game.press("#flash")
    game.press("#open-settings")
    cue = page.locator("#settings .turn-cue")
    expect(cue.locator("b")).not_to_be_empty()
    expect(page.locator("#settings .is-awaited")).to_have_count(0)
    second.move("3C 4S 5C 6H 7D 8H 9S 10C")
    third.move("pass")
    game.shows("#settings .is-awaited")
    page.evaluate("document.getElementById('settings').scrollTop = 999")
    survey.look("settings on one's turn", also=out_of_reach("#settings .turn-cue b"))
    assert page.locator("dialog").count() == page.locator("dialog .turn-cue").count()
    game.press("#settings .sheet-head button")

    game.shows("#offer-auto-pass")
    page.evaluate("document.getElementById('wager-note').hidden = true")
    survey.look("the offer", also=GROUPS_TOUCH)
    look_at_sizes(survey, "the offer", [LOW_SIDEWAYS], out_of_reach("#offer-auto-pass", "#pass"))

    for text in ["Đánh nhanh lên nào, cả nhà đang chờ ăn cơm đó nha! " * 2] * 3 + ["Ê", "Ủa"]:
        second.do("chat", text=text)
    game.sees("#chat-unread", "5")
    game.press("[data-seat='1'] .seat-avatar")
    game.press("#seat-menu .button >> text=/^(Report|Báo cáo)$/")
    survey.look("reporting from a seat")
    game.press("#seat-menu [data-closes]")

    game.press("#chat-toggle")
    newest, the_one_before = (f"#chat-log li:nth-last-child({place})" for place in (1, 2))
    whole = out_of_reach("#chat-text", "#chat .turn-cue b", newest, the_one_before)
    look_at_sizes(survey, "chat", [ABOVE_A_KEYBOARD, LOW_SIDEWAYS], whole)
    game.press(f"{newest} summary")
    expect(page.locator(f"{newest} button").last).to_be_in_viewport(ratio=1)
    survey.look("the newest message's buttons", also=out_of_reach(f"{newest} .row"))
    survey.assert_clean()
