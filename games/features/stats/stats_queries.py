"""Profiles, head-to-heads and leaderboards, from the totals that each settlement keeps."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from games.features.ratings.models import Rating
from games.features.stats.models import BOARD_CHIPS, ON_THE_BOARDS, Rivalry, Standing

LEADERS = 50


class HeadToHead(NamedTuple):
    hands: int = 0
    wins: int = 0
    losses: int = 0  # hands that the other won
    cards: int = 0  # what the other has paid, less the reverse
    points: int = 0  # likewise


def totals(user: User) -> Standing:
    return Standing.objects.filter(user=user, scope=Standing.EVERY).first() or Standing()


def head_to_head(user: User, other: User) -> HeadToHead:
    first, second = sorted((user.pk, other.pk))
    met = Rivalry.objects.filter(first=first, second=second).first()
    if met is None:
        return HeadToHead()
    if user.pk == first:
        return HeadToHead(met.hands, met.first_wins, met.second_wins, met.cards, met.points)
    return HeadToHead(met.hands, met.second_wins, met.first_wins, -met.cards, -met.points)


def leaders(scope: str) -> list[Standing]:
    return list(contenders(scope).select_related("user").order_by(BOARD_CHIPS.desc(), "user")[:LEADERS])


def place(user: User, scope: str) -> tuple[int, Standing] | None:
    own = contenders(scope).filter(user=user).select_related("user").first()
    if own is None:
        return None
    ahead = Q(board__gt=own.board_chips) | Q(board=own.board_chips, user__lt=user.pk)
    return contenders(scope).filter(ahead).count() + 1, own


def contenders(scope: str) -> QuerySet[Standing]:
    established = Rating.objects.filter(provisional=False).values("user")
    return Standing.objects.filter(ON_THE_BOARDS, scope=scope, user__in=established).alias(board=BOARD_CHIPS)
