"""The page Luyện tập, and reviewing several hands with one tap."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.features.coach import likeness, mistakes, reports
from games.features.reviews import review_requests
from games.features.reviews.models import Review
from games.models import Hand, Participant
from tests.coach.conftest import mistake, reviewed_hand, store_review
from tests.history.conftest import browser_of, freeze_seat_one
from tests.reviews.test_background import seal
from tests.support.game import make_guest, make_program, make_user
from tests.support.pages import shown

WAYS_TO_PRACTISE = ("/ladder/", "/puzzles/", "/practice/lessons/", "/practice/lesson/", "/rules/")


def step_of(page):
    assert page.text.count("button primary") == 1
    return re.search('data-kind="(.*?)"', page.text)[1]


def test_a_newcomer_of_any_kind_is_offered_the_first_lesson_and_then_a_rung():
    for user in (None, make_guest(), make_user(), make_program()):
        client = browser_of(user)
        assert 'href="/practice/"' in client.get("/").text
        assert step_of(page := client.get("/practice/")) == "first_lesson"
        assert "habits" not in shown(page)
        assert all(f'href="{path}"' in page.text for path in WAYS_TO_PRACTISE)
        client.post("/practice/lesson/done/")
        assert step_of(client.get("/practice/")) == "rung"


def test_habits_are_named_once_there_are_enough_hands_and_more_hands_cost_no_more_queries(game, monkeypatch):
    monkeypatch.setattr(reports, "LEAST_HANDS", 3)
    monkeypatch.setattr(mistakes, "LATEST_HANDS", 4)
    client, slight = browser_of(game.users[0]), mistake(code="spent_two", loss=1.6)

    def after(hands):
        for _ in range(hands):
            reviewed_hand(game, slight)
        client.get("/practice/")
        with CaptureQueriesContext(connection) as queries:
            return client.get("/practice/"), len(queries)

    assert "2 more reviewed hands, and the coach can name them." in shown(after(1)[0])
    page, queries = after(2)
    assert step_of(page) == "lesson" and 'href="/practice/lessons/twos/"' in page.text
    assert re.search(r"Mistiming 2s and bombs 3 times −1\.6\scards", shown(page))
    assert '"cards": "3H 2S"' in page.text and "20 more reviewed hands at a table of four" in shown(page)
    page, later = after(2)
    assert "your last 4 reviewed hands" in shown(page) and later == queries
    assert "Mistiming" not in browser_of(game.users[1]).get("/practice/").text

    monkeypatch.setattr(likeness, "comparable", list)
    monkeypatch.setattr(likeness, "LEAST_HANDS", 3)
    monkeypatch.setitem(likeness.RISKED, "cards", {"easy": 9, "normal": 2, "hard": 0.5})
    assert "You play most like the normal bot." in shown(client.get("/practice/"))
    Participant.objects.update(left_hand=True)
    assert "habits" not in shown(client.get("/practice/"))


def test_one_tap_reviews_the_players_own_hands_on_a_sheet_and_a_second_adds_nothing(game):
    done, voided, sealed, *fresh = reviewed_hand(game), *(freeze_seat_one(game) for _ in range(4))
    Hand.objects.filter(pk=voided).update(voided=True)
    seal(sealed)
    game.deal()
    sheet, client = f"/sheets/{Hand.objects.get(pk=done).sheet_id}/", browser_of(game.users[0])
    assert f'action="{sheet}review/"' in client.get(sheet).text
    assert "Review 2 hands now" in shown(client.get(f"{sheet}review/"))
    for _ in range(2):
        page = shown(client.post(f"{sheet}review/", follow=True))
        assert "2 to go" in page and "Try again" not in page
    waiting = Review.objects.waiting().order_by("pk").values_list("player__hand", "user")
    assert list(waiting) == [(hand_id, game.users[0].pk) for hand_id in reversed(fresh)]

    Review.objects.waiting().delete()
    store_review(fresh[0], [mistake(loss=20)]), store_review(fresh[1], [])
    assert re.search(
        r"Lost to mistakes 14\.5\scards Costliest hand Hand 4", shown(client.get(f"{sheet}review/"))
    )
    assert "None of your hands" in shown(browser_of(make_user()).post(f"{sheet}review/", follow=True))
    assert browser_of(None).post(f"{sheet}review/").url.startswith("/accounts/")
    assert client.post(f"/sheets/{'0' * 32}/review/").status_code == 404
    assert not Review.objects.waiting().exists()


def test_one_tap_reviews_the_latest_hands_within_the_limits(game, settings, monkeypatch):
    settings.ACCOUNT_RATE_LIMITS = {"review": "2/h/user"}
    monkeypatch.setattr(review_requests, "MOST_TOGETHER", 3)
    hands, client = [freeze_seat_one(game) for _ in range(4)], browser_of(game.users[0])
    assert "Review 3 hands now" in shown(client.get("/practice/"))
    assert "2 to go" in shown(client.post("/practice/review/", follow=True))
    assert {review.player.hand_id for review in Review.objects.all()} == set(hands[2:])
    assert "Try again in an hour" in shown(client.post("/practice/review/", follow=True))
