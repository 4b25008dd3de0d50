"""Ratings as pages show them."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from games.features.ratings import arithmetic
from games.features.ratings.models import Rating, RatingChange
from games.features.stats.models import ON_THE_BOARDS
from games.pages.charts import Chart, evenly
from games.play.rating import START, shown, shown_change

MOST_POINTS = 120


class Progress(NamedTuple):
    """How far a provisional player has come."""

    hands: int
    opponents: int
    hands_needed: int = arithmetic.HANDS_NEEDED
    opponents_needed: int = arithmetic.OPPONENTS_NEEDED


def of(user: User) -> Rating:
    return Rating.objects.filter(user=user).first() or Rating(user=user)


def changes_of(user_id: int, hand_ids: Collection[str]) -> dict[str, int]:
    """By hand, for those of the hands that were rated."""
    rows = RatingChange.objects.filter(hand__in=hand_ids).values_list("user", "hand", "before", "after")
    # The player is picked out here, or the database might walk all their changes instead of these hands'.
    return {hand_id: shown_change(before, after) for user, hand_id, before, after in rows if user == user_id}


def changes_in(hand_id: str) -> dict[int, int]:
    """By seat. Empty unless the hand was rated."""
    rows = RatingChange.objects.filter(hand=hand_id).values_list("seat", "before", "after")
    return {seat: shown_change(before, after) for seat, before, after in rows}


def progress(own: Rating) -> Progress | None:
    if not own.provisional:
        return None
    return Progress(min(own.hands, arithmetic.HANDS_NEEDED), min(own.opponents, arithmetic.OPPONENTS_NEEDED))


def contenders() -> QuerySet[Rating]:
    return Rating.objects.filter(ON_THE_BOARDS, provisional=False)


def leaders(most: int) -> list[Rating]:
    return list(contenders().select_related("user").order_by("-rating", "user")[:most])


def place(user: User, own: Rating) -> int | None:
    if own.provisional or user.off_boards or not user.is_active:
        return None
    return contenders().filter(Q(rating__gt=own.rating) | Q(rating=own.rating, user__lt=user.pk)).count() + 1


def chart(own: Rating) -> Chart | None:
    if not own.changes:
        return None
    changes = RatingChange.objects.filter(user=own.user_id, number__in=evenly(own.changes, MOST_POINTS))
    rows = list(changes.order_by("number").values_list("after", "hand__dealt_at"))
    return (
        Chart([shown(START), *(shown(after) for after, _ in rows)], rows[0][1], rows[-1][1]) if rows else None
    )
