"""A seated player is offered one way back to their table on each page."""

import re

import pytest

from tests.daily.tries import Try
from tests.ladder.climbing import Climber
from tests.support.circle import Browser, Circle
from tests.support.contest import Contest
from tests.support.game import Game

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.usefixtures("no_worker")]


def reminders(user, path):
    """Those that the page shows above its content."""
    page = Browser(user).get(path).text
    call = re.search(r'<a id="your-turn"[^>]*>', page)[0]
    return ["bar"] * ('class="my-table"' in page) + ["call"] * (" hidden" not in call)


def test_a_clubs_own_button_replaces_the_bar_only_for_those_at_its_table():
    circle = Circle(1)
    here, elsewhere = circle.users
    circle.play(here)
    Game(users=[elsewhere])
    for path in (circle.url, "/community/"):
        assert Browser(here).get(path).text.count("data-leads-away>Back to the table<") == 1
        assert (reminders(here, path), reminders(elsewhere, path)) == ([], ["bar"])
    assert reminders(here, f"{circle.url}members/") == ["bar"]


def test_so_does_an_events():
    contest = Contest(3).start()
    entrant = contest.users[0]
    assert reminders(entrant, f"/events/{contest.event.code}/") == []
    assert reminders(entrant, "/events/") == ["bar"]


def test_nothing_else_calls_to_the_match_that_a_page_goes_on_with():
    climber = Climber().sit().deal()
    assert reminders(climber.user, "/ladder/") == reminders(climber.user, "/practice/") == []
    assert reminders(climber.user, "/ladder/?rung=2") == reminders(climber.user, "/daily/") == ["bar", "call"]


def test_nor_to_a_try_at_the_daily_deal():
    user = Try().user
    assert (reminders(user, "/daily/"), reminders(user, "/ladder/")) == ([], ["bar"])
