"""No page links to a hand that would then be refused."""

import re

import pytest

from games.models import Hand
from tests.backoffice.conftest import Clerk
from tests.daily.tries import Try
from tests.history.conftest import browser_of
from tests.support.game import Game, make_user
from tests.support.still_time import traveller  # noqa: F401

pytestmark = pytest.mark.usefixtures("traveller", "no_worker")


def offered(client, *paths):
    """What becomes of each link to a hand, page by page."""
    links = [set(re.findall(r'href="(/hands/[0-9a-f]{32}/)[#"]', client.get(path).text)) for path in paths]
    return [[client.get(link).status_code for link in own] for own in links]


def opening_rows(client, sheet_id):
    return [row["opens"] for row in client.get(f"/sheets/{sheet_id}.json").json()["rows"]]


def test_a_daily_hand_is_offered_once_the_five_are_finished():
    mine, staff = Try().play(1), Clerk("support")
    hand = Hand.objects.get()
    pages = "/history/", f"/sheets/{hand.sheet_id}/"
    assert (offered(mine.client, *pages), opening_rows(mine.client, hand.sheet_id)) == ([[], []], [False])
    for page in (staff.see("games_hand_changelist"), staff.see("games_hand_change", hand.pk)):
        assert f'href="/hands/{hand.pk}/"' not in page.text
    mine.play(4)
    assert offered(mine.client, *pages) == [[200] * 5] * 2
    assert opening_rows(mine.client, hand.sheet_id) == [True] * 5
    assert offered(browser_of(None), pages[1]) == [[]]


def test_a_private_sheet_offers_a_stranger_only_its_shared_hands():
    game = Game(2, private=True)
    game.quick_hand()
    page = f"/sheets/{Hand.objects.get().sheet_id}/"
    viewers = [browser_of(user) for user in (game.users[1], make_user(), None)]
    assert [offered(viewer, page) for viewer in viewers] == [[[200]], [[]], [[]]]
    Hand.objects.update(shared=True)
    assert [offered(viewer, page) for viewer in viewers] == [[[200]]] * 3


def test_the_wallet_offers_no_hand_that_is_still_in_play():
    game = Game(2)
    game.quick_hand()
    game.deal()
    assert offered(browser_of(game.users[0]), "/wallet/") == [[200]]
