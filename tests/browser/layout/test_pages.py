"""The pages around the table, with the longest names: nothing is clipped, covered or too small to tap."""

from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from games.features.practice.lesson import LESSON
from harness.client import Player
from harness.server import Site
from tests.browser.layout.survey import Survey, longest_names
from tests.browser.pages import PHONE, sign_in_as
from tests.browser.tables import SLOW_TURN, SUITS, Rival, TablePage, run_of

pytestmark = pytest.mark.parametrize("language", ["vi", "en"])

# The lesson's bots answer at once, and its bill comes at once.
HURRY = """const later = setTimeout;
window.setTimeout = (run, ms) => later(run, [1100, 1900].includes(ms) ? 0 : ms);"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site of its own, because the lobby and the leaderboard show what other tests leave behind."""
    with Site(tmp_path_factory.mktemp("site"), DJANGO_SETTINGS_MODULE="tests.support.quick_settings") as own:
        yield own


@pytest.fixture(scope="module")
def club(site):
    """Four people who have played a hand, are still at their table, and have entered an event."""
    people = [Player(site.url, name).sign_up() for name in longest_names("ab")]
    code = people[0].open_table(stake=1000, instant_wins="off")
    site.set_table(code, turn_seconds=SLOW_TURN)
    event = urlsplit(people[0].post("/events/new/", name="Giải Tết nhà " * 4, rounds=3, hands=4, listed="on"))
    with ExitStack() as sockets:
        players = [Rival(person, code, sockets) for person in people[:4]]
        for player in players[1:]:
            player.do("sit")
        site.set_deal(code, SUITS)
        for player in players:
            player.do("ready")
        for player, cards in zip(players * 2, (run_of("S"), "pass", "pass", "pass", "2S"), strict=False):
            player.move(cards)
        state = players[0].until(lambda state: "chips" in (state["hand"]["result"] or {}))
        for person in people[:4]:
            person.post(f"{event.path}join/", form_at=event.path)
        for (user_id,) in site.sql("SELECT user_id FROM games_player"):  # so that the boards list them
            site.sql(
                "INSERT INTO games_rating (user_id, rating, hands, opponents, changes, provisional)"
                " VALUES (?, 1600000, 1234, 6, 0, false)",
                user_id,
            )
        hand, sheet = state["hand"]["id"], state["sheet"]["id"]
        yield SimpleNamespace(player=people[0], code=code, event=event.path, hand=hand, sheet=sheet)


def visit(survey, *paths):
    for path in paths:
        assert survey.page.goto(path).ok
        survey.look(path)


def test_a_visitors_pages(new_page, club, language):
    survey = Survey(new_page(PHONE, language=language))
    visit(
        survey, "/", "/rules/", "/accounts/signup/", "/accounts/login/", f"/tables/{club.code}/", club.event
    )
    visit(survey, "/help/", "/help/table/")
    survey.assert_clean()


def test_a_players_pages(new_page, club, language):
    page = new_page(PHONE, language=language)
    sign_in_as(page, club.player)
    survey = Survey(page)
    page.goto("/")
    # The socket's first news fits the names to their line.
    expect(page.locator(".names")).to_contain_text("+")
    survey.look("the lobby", axe=True)
    visit(survey, "/me/", "/me/account/", "/me/avatar/", "/sheets/")
    club.player.make_token("W" * 40)
    visit(survey, "/community/", "/friends/", "/accounts/tokens/", "/accounts/bot/")
    visit(survey, "/tables/new/", "/history/", f"/hands/{club.hand}/", f"/sheets/{club.sheet}/", "/wallet/")
    visit(
        survey, "/leaderboard/", f"/players/{quote(club.player.name)}/", "/my-data/", "/events/", club.event
    )
    visit(survey, "/leaderboard/?period=all")
    survey.assert_clean()


def test_the_lesson_and_the_puzzles(new_page, language):
    lesson = TablePage(new_page(PHONE, language=language))
    survey = Survey(lesson.page)
    lesson.page.add_init_script(HURRY)
    lesson.page.goto("/")
    lesson.press("#lesson")
    lesson.shows("#begin:enabled")
    survey.look("the opening")
    lesson.press("#begin")
    for number, task in enumerate(LESSON.tasks, 1):
        lesson.sees("#progress", f"{number} / {len(LESSON.tasks)}")
        # The longest words, over a single, a straight and a pair.
        if number in (2, 5, 7):
            survey.look(f"task {number}")
        lesson.press("#pass") if "pass" in task.answers else lesson.play(next(iter(task.answers)))
    lesson.shows("#result-bill .bill")
    survey.look("the bill")
    visit(
        survey, "/practice/", "/puzzles/", "/puzzles/1/", "/practice/lessons/", "/practice/lessons/leftovers/"
    )
    survey.assert_clean()
