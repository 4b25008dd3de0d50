"""A figure in the back office has its unit, and a date is written one way."""

import re
from datetime import UTC, datetime

import pytest
import time_machine

from games.features.events.models import Event
from tests.support.contest import Contest
from tests.support.game import Game
from tests.support.pages import shown


@pytest.mark.parametrize(
    ("terms", "net"),
    [
        ({"stake": 0}, "−29 cards"),
        ({"stake": 0, "house_rules": {"scoring": "winner_takes_all"}}, "−5 points"),
        ({"stake": 100}, "−2,900"),
    ],
)
def test_a_hand_shows_what_was_won_in_what_it_was_played_for(superuser, terms, net):
    page = shown(superuser.see("games_hand_change", Game(2, **terms).quick_hand()))
    assert net in page and ("Held as a wager" in page) == bool(terms["stake"])
    assert net in shown(superuser.see("games_hand_changelist"))


def test_an_english_date_names_its_month_and_the_page_its_zone(superuser):
    event = Contest(2).event
    Event.objects.update(starts_at=datetime(2027, 2, 1, 12, 30, tzinfo=UTC))
    with time_machine.travel(datetime.now(UTC).replace(second=5), tick=False):
        pages = [superuser.see("games_event_changelist"), superuser.see("games_event_change", event.pk)]
    for page in map(shown, pages):
        assert "1 Feb 2027, 19:30" in page and not re.search(r"\d+/\d+/\d{4}", page)
        assert ":05 . Every time here is Vietnam time." in page
