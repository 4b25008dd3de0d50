"""All that is stored about one player's friends: to download, to count for staff, and to forget."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import marked
from games.friends import following, presence
from games.models import Block, Follow, FriendInvitation, HiddenPresence, Presence


def entries(user: User) -> Iterator[tuple[datetime, str, str]]:
    """When, what and who. Not who blocks the user, which is the blocker's own affair."""
    sent, received = (FriendInvitation.objects.filter(**{role: user}) for role in ("sender", "recipient"))
    for kind, rows, when, who in (
        (_("Following"), Follow.objects.filter(user=user), "created_at", "other"),
        (_("Followers"), following.followers(user.pk), "created_at", "user"),
        (_("Blocked"), Block.objects.filter(user=user), "created_at", "other"),
        (_("Invitation sent"), sent, "sent_at", "recipient"),
        (_("Invitation received"), received, "sent_at", "sender"),
    ):
        for at, name, is_bot in rows.values_list(when, f"{who}__username", f"{who}__is_bot"):
            yield at, kind, marked(name, is_bot)


def counts(user: User) -> dict[str, int]:
    return {
        "following": Follow.objects.filter(user=user).count(),
        "followers": following.followers(user.pk).count(),
        "blocks": Block.objects.filter(user=user).count(),
        "blocked_by": Block.objects.filter(other=user).count(),
        "invitations": FriendInvitation.objects.filter(sender=user).count(),
        "hidden": presence.is_hidden(user.pk),
    }


def forget(user: User) -> None:
    either = Q(user=user) | Q(other=user)
    Follow.objects.filter(either).delete()
    Block.objects.filter(either).delete()
    FriendInvitation.objects.filter(Q(sender=user) | Q(recipient=user)).delete()
    Presence.objects.filter(user=user).delete()
    HiddenPresence.objects.filter(user=user).delete()
