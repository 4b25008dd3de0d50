"""Telling a player, once, that somebody has begun to follow them."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.features.friends.models import Block, FirstFollow, Follow
from games.plumbing import database
from games.protocol.frames import Followers

MOST_TOLD_A_DAY = 50  # of one player's follows. Further follows work, and nobody is told of them.


class News(NamedTuple):
    player: User  # the latest
    followed: bool  # whether the viewer follows them too
    others: int
    latest: int  # the id of its row


def record(user: User, other: User) -> None:
    """Call it in the transaction of a follow, with both players locked."""
    dismiss(user, other)  # They are following back.
    today = FirstFollow.objects.filter(user=user, created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() < MOST_TOLD_A_DAY:
        silenced = user.is_muted or user.is_suspended or Block.objects.filter(user=other, other=user).exists()
        FirstFollow.objects.get_or_create(user=user, other=other, defaults={"is_news": not silenced})


def unheard() -> QuerySet[FirstFollow]:
    """`page_context.HAS_NEW_FOLLOWER` asks the same in SQL."""
    still_follows = Exists(Follow.objects.filter(user=OuterRef("user"), other=OuterRef("other")))
    return FirstFollow.objects.filter(
        still_follows, is_news=True, user__is_active=True, user__is_muted=False, user__is_suspended=False
    )


def of(user_id: int) -> News | None:
    own = unheard().filter(other=user_id)
    followed = Exists(Follow.objects.filter(user=user_id, other=OuterRef("user")))
    latest = own.select_related("user").annotate(followed=followed).order_by("-pk").first()
    if latest is None:
        return None
    return News(latest.user, latest.followed, own.filter(pk__lt=latest.pk).count(), latest.pk)


def by_player(user_ids: Collection[int]) -> dict[int, Followers]:
    """For each of these users who has any. One query answers for all."""
    rows = unheard().filter(other__in=user_ids).values_list("other").annotate(Count("pk"), Max("pk"))
    return {user_id: Followers(count, latest) for user_id, count, latest in rows.order_by()}


def mark_heard(user_id: int, latest: int) -> None:
    """Whoever followed after `latest`, which the player was shown, is still news."""
    with database.writing():
        FirstFollow.objects.filter(other=user_id, is_news=True, pk__lte=latest).update(is_news=False)


def dismiss(user: User, follower: User) -> None:
    FirstFollow.objects.filter(user=follower, other=user, is_news=True).update(is_news=False)
