"""Checking that each stored review is of the hand and the seat that it is filed under."""

from collections.abc import Iterator

from games.features.reviews.models import Review
from games.plumbing import auditing


def problems() -> Iterator[str]:
    return auditing.in_batches(Review.objects.all(), 500, _problems_of)


def _problems_of(review_ids: list[int]) -> Iterator[str]:
    for review in (
        Review.objects.done().filter(pk__in=review_ids).order_by("pk").select_related("player__hand")
    ):
        if not _fits(review):
            yield f"Hand {review.player.hand_id}: seat {review.player.seat}'s review does not fit it."


def _fits(review: Review) -> bool:
    player, line = review.player, review.line or {}
    try:
        lost = sum(share["cost"] for share in line["shares"])
        movers = {line["seat"], *(player.hand.actions[decision["step"]][0] for decision in line["decisions"])}
    except (LookupError, TypeError):
        return False
    return review.user_id == player.user_id and movers == {player.seat} and round(lost, 2) == review.lost
