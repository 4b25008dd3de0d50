"""Reviews that nobody asked for, and reviews that are asked for together."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games.features.daily.models import DailyDeal
from games.features.my_data import account_closing
from games.features.reviews import background, queue, review_requests, reviewer
from games.features.reviews.models import Priority, Review
from games.models import Hand, Participant
from games.plumbing import children
from tests.history.conftest import freeze_seat_one
from tests.reviews.test_reviews import ask, look, quick, work  # noqa: F401
from tests.support.game import Game, refusal

pytestmark = pytest.mark.usefixtures("quick")
REAL_RUN = reviewer.run


def idle(times=8):
    for _ in range(times):
        background.review_one()
    return list(Review.objects.done().order_by("pk").values_list("player__hand", "player__seat"))


def meanwhile(monkeypatch, happen):
    """It happens while the next review is being worked out."""
    run = reviewer.run

    def interrupted(*arguments):
        monkeypatch.setattr(reviewer, "run", run)
        happen()
        return run(*arguments)

    monkeypatch.setattr(reviewer, "run", interrupted)


def seats_of(user):
    return list(Participant.objects.filter(user=user).order_by("-pk").values_list("pk", flat=True))


def test_the_latest_hands_are_reviewed_one_at_a_time_within_both_budgets(game, settings, monkeypatch):
    old, new = freeze_seat_one(game), freeze_seat_one(game)
    settings.BACKGROUND_REVIEWS = 0
    assert idle() == []
    settings.BACKGROUND_REVIEWS = 3
    monkeypatch.setattr(background, "MOST_EACH", 1)
    assert idle(1) == [(new, 1)]
    assert idle() == [(new, 1), (new, 0)]
    monkeypatch.setattr(background, "MOST_EACH", 2)
    assert idle()[2:] == [(old, 1)]
    with time_machine.travel(timezone.now() + timedelta(days=1, seconds=1)):
        assert idle()[3:] == [(old, 0)]
    assert look(game.users[0], old)["status"] == "done"


def test_with_nothing_to_review_a_look_only_reads(game, django_assert_max_num_queries):
    freeze_seat_one(game)
    idle()
    with django_assert_max_num_queries(6) as queries:
        background.review_one()
    assert all(query["sql"].startswith("SELECT") for query in queries)


def seal(hand_id):
    day = timezone.localdate()
    DailyDeal.objects.get_or_create(day=day)
    Hand.objects.filter(pk=hand_id).update(day=day)


@pytest.mark.parametrize(
    "spoil",
    [
        seal,
        lambda hand_id: Hand.objects.update(voided=True),
        lambda hand_id: User.objects.update(is_bot=True),
        lambda hand_id: User.objects.update(is_active=False),
        lambda hand_id: [account_closing.close_account(user) for user in User.objects.all()],
        lambda hand_id: Participant.objects.update(left_hand=True),
        lambda hand_id: Participant.objects.update(dealt_at=timezone.now() - timedelta(days=31)),
    ],
    ids=["sealed", "voided", "programs", "banned", "closed", "left", "old"],
)
def test_some_hands_are_left_alone(game, spoil):
    spoil(freeze_seat_one(game))
    assert background._latest_unreviewed([]) is None


def test_a_hand_in_play_is_left_alone_and_too_many_stop_the_work_until_they_end(game, monkeypatch):
    first = freeze_seat_one(game)
    game.deal()
    monkeypatch.setattr(background, "IDLE_HANDS", 1)
    meanwhile(monkeypatch, Game(2, house_rules={"instant_wins": "off"}).deal)
    assert idle() == []
    work()
    assert list(Review.objects.values_list("tries", "alive_at", "finished_at")) == [(0, None, None)]
    monkeypatch.setattr(background, "IDLE_HANDS", 2)
    assert idle() == [(first, 1), (first, 0)]


def test_it_gives_way_to_a_review_that_is_asked_for_and_its_process_ends(game, monkeypatch):
    hand_id, start, started = freeze_seat_one(game), children.start, []

    def note(*arguments, **options):
        started.append((start(*arguments, **options), options["niceness"]))
        assert ask(game.users[0], hand_id).json() == {"status": "queued", "ahead": 0}
        return started[-1][0]

    with monkeypatch.context() as real:
        real.setattr(reviewer, "run", REAL_RUN)
        real.setattr(reviewer, "REPORT_SECONDS", 1e-3)
        real.setattr(children, "start", note)
        assert idle() == []
    [(process, niceness)] = started
    assert process.returncode and niceness == 19
    queue.resume_oldest()
    assert idle(0) == [(hand_id, 0)]
    assert sorted(idle()) == [(hand_id, 0), (hand_id, 1)]


def test_it_goes_on_if_its_own_player_asks_for_it(game, monkeypatch):
    hand_id, user, seen = freeze_seat_one(game), game.users[1], []
    meanwhile(monkeypatch, lambda: seen.extend([look(user, hand_id), ask(user, hand_id).json()]))
    assert idle(1) == [(hand_id, 1)]
    assert [answer["status"] for answer in seen] == ["none", "running"]


def test_reviews_asked_for_together_are_bounded_and_wait_behind_a_single_one(game, monkeypatch):
    monkeypatch.setattr(review_requests, "MOST_TOGETHER", 2)
    hands, (user, other) = [freeze_seat_one(game) for _ in range(4)], game.users
    seats = seats_of(user)
    review_requests.ask_together(user.pk, seats, lambda: True)
    review_requests.ask_together(user.pk, seats[:2], lambda: False)  # A second tap changes nothing.
    assert refusal(review_requests.ask_together, user.pk, seats, lambda: True) == "rate_limited"
    assert ask(other, hands[0]).json() == {"status": "queued", "ahead": 0}
    queue.resume_oldest()
    assert idle() == [(hands[0], 1)]
    work()
    assert refusal(review_requests.ask_together, user.pk, seats, lambda: False) == "rate_limited"
    review_requests.ask_together(user.pk, seats, iter([True, False]).__next__)
    assert list(Review.objects.waiting().values_list("player", "priority")) == [(seats[2], Priority.SEVERAL)]
