"""All that is stored about one player's friends: to download, and to count for staff."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from games.features.friends import following, new_followers, online_status
from games.features.friends.models import Block, FirstFollow, Follow, FriendInvitation
from games.pages.spreadsheets import time_heading
from games.templatetags.formats import with_mark


def friend_rows(user: User) -> Iterator[tuple[object, ...]]:
    yield time_heading(), _("Kind"), _("Player")
    yield from sorted(_entries(user))
    if online_status.is_hidden(user.pk):
        yield "", _("Hides being online"), user.name


def _entries(user: User) -> Iterator[tuple[datetime, str, str]]:
    """When, what and who. Not who blocks the user, which is the blocker's own affair."""
    sent, received = (FriendInvitation.objects.filter(**{role: user}) for role in ("sender", "recipient"))
    blocked = Block.objects.filter(user=user).values("other")
    ended = FirstFollow.objects.exclude(
        Exists(Follow.objects.filter(user=OuterRef("user"), other=OuterRef("other")))
    )
    for kind, rows, when, who in (
        (_("Following"), Follow.objects.filter(user=user), "created_at", "other"),
        (_("Followers"), following.followers(user.pk), "created_at", "user"),
        (_("New follower"), new_followers.unheard().filter(other=user), "created_at", "user"),
        (_("Followed in the past"), ended.filter(user=user), "created_at", "other"),
        (_("Former follower"), ended.filter(other=user).exclude(user__in=blocked), "created_at", "user"),
        (_("Blocked"), Block.objects.filter(user=user), "created_at", "other"),
        (_("Invitation sent"), sent, "sent_at", "recipient"),
        (_("Invitation received"), received, "sent_at", "sender"),
    ):
        for row in rows.select_related(who):
            player = getattr(row, who)
            yield getattr(row, when), kind, with_mark(player.name, player)


def counts(user: User) -> dict[str, int]:
    return {
        "following": Follow.objects.filter(user=user).count(),
        "followers": following.followers(user.pk).count(),
        "blocks": Block.objects.filter(user=user).count(),
        "blocked_by": Block.objects.filter(other=user).count(),
        "invitations": FriendInvitation.objects.filter(sender=user).count(),
        "hidden": online_status.is_hidden(user.pk),
    }
