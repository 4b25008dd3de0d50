"""Reviews that nobody asked for, made while the site is idle, so that not only chosen hands are judged."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max
from django.utils import timezone

from games.features.reviews import queue, review_requests
from games.features.reviews.models import Priority, Review, ReviewQuerySet
from games.models import Participant, Table
from games.models.table import Phase
from games.plumbing import database, open_accounts
from games.refusals import Refusal

EVERY_SECONDS = 20
MOST_EACH = 20  # for one account in a day; the site's budget is a setting
IDLE_HANDS = 5  # With more in play, the site is not idle.
LATEST_SEATS = 2000  # Only these are looked at, so a look costs the same on a site of any age.
RECENT_DAYS = 30


def review_one() -> None:
    if not settings.BACKGROUND_REVIEWS or not _is_idle():
        return
    # There is one at a time. If it gave way or lost its worker, it is taken up again first.
    if review := Review.objects.waiting().first() or _add():
        queue.carry_out(review.pk, lambda: _must_give_way(review))


def _is_idle() -> bool:
    in_play = Table.objects.open().filter(phase=Phase.PLAYING, set_aside=False)
    return (
        in_play[: IDLE_HANDS + 1].count() <= IDLE_HANDS and not Review.objects.waiting().asked_for().exists()
    )


def _must_give_way(review: Review) -> bool:
    """Not if its own player has asked for it meanwhile."""
    return not _is_idle() and _unasked().filter(pk=review.pk).exists()


def _unasked() -> ReviewQuerySet:
    return Review.objects.filter(priority=Priority.BACKGROUND)


def _add() -> Review | None:
    now = timezone.now()
    today = _unasked().filter(asked_at__gt=now - timedelta(days=1))
    spent = dict(today.values_list("user").annotate(Count("pk")).order_by())
    if sum(spent.values()) >= settings.BACKGROUND_REVIEWS:
        return None
    if player := _latest_unreviewed([user_id for user_id, count in spent.items() if count >= MOST_EACH]):
        with suppress(Refusal), database.writing():  # The account may just have been closed.
            user = open_accounts.lock(player.user_id or 0)
            fields = {"user": user, "asked_at": now, "priority": Priority.BACKGROUND}
            return Review.objects.get_or_create(player=player, defaults=fields)[0]
    return None


def _latest_unreviewed(served_user_ids: list[int]) -> Participant | None:
    latest = Participant.objects.aggregate(pk=Max("pk", default=0))["pk"]
    players = Participant.objects.filter(
        pk__gt=latest - LATEST_SEATS,
        dealt_at__gt=timezone.now() - timedelta(days=RECENT_DAYS),
        user__is_active=True,
        user__is_bot=False,
        left_hand=False,
        review=None,
    )
    return review_requests.reviewable(players).exclude(user__in=served_user_ids).order_by("-pk").first()
