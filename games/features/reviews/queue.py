"""Working through the reviews that wait, oldest first. The rows are the queue, so a crash loses none."""

import logging
from datetime import timedelta
from functools import partial

from django.db.models import F, Q
from django.utils import timezone

from games.features.reviews import reviewer
from games.features.reviews.models import Review, ReviewQuerySet
from games.plumbing import background, database, jobs

log = logging.getLogger(__name__)

SILENT_SECONDS = 10
"""After this long without a sign of life, another process takes a review over."""
MOST_TRIES = 3


def wake() -> None:
    jobs.queue("games.review", expires=SILENT_SECONDS)


def work() -> None:
    while review := _unclaimed().select_related("player__hand").order_by("asked_at").first():
        with database.writing():
            claimed = _unclaimed().filter(pk=review.pk).update(alive_at=timezone.now(), tries=F("tries") + 1)
        if claimed:
            _carry_out(review)


def _unclaimed() -> ReviewQuerySet:
    silent = Q(alive_at__lt=timezone.now() - timedelta(seconds=SILENT_SECONDS))
    return Review.objects.waiting().filter(Q(alive_at=None) | silent)


def _carry_out(review: Review) -> None:
    try:
        if review.tries >= MOST_TRIES:
            raise reviewer.Failed("its process ended each time")
        line = reviewer.run(review.player.hand.record(), review.player.seat, partial(_note_progress, review))
    except reviewer.Failed as error:
        log.warning("Hand %s was not reviewed: %s", review.player.hand_id, error)
        _update(review, finished_at=timezone.now())
    else:
        _update(review, finished_at=timezone.now(), line=line, lost=line["lost"])


def _note_progress(review: Review, percent: int) -> None:
    _update(review, alive_at=timezone.now(), percent=percent)


def _update(review: Review, **fields: object) -> None:
    """Does nothing if another process has finished it, or the account has been closed."""
    with database.writing():
        Review.objects.waiting().filter(pk=review.pk).update(**fields)


begin = background.Runner("reviews", lambda: _unclaimed().exists(), work).begin
