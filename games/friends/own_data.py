"""All that is stored about one player's friends: to download, to count for staff, and to forget."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.friends import following, presence
from games.models import Block, Follow, FriendInvitation, HiddenPresence, Presence


def entries(user: User) -> Iterator[tuple[datetime, str, str]]:
    """When, what and who. Not who blocks the user, which is the blocker's own affair."""
    sent, received = (FriendInvitation.objects.filter(**{role: user}) for role in ("sender", "recipient"))
    for kind, rows in (
        (_("Following"), Follow.objects.filter(user=user).values_list("created_at", "other__username")),
        (_("Followers"), following.followers(user.pk).values_list("created_at", "user__username")),
        (_("Blocked"), Block.objects.filter(user=user).values_list("created_at", "other__username")),
        (_("Invitation sent"), sent.values_list("sent_at", "recipient__username")),
        (_("Invitation received"), received.values_list("sent_at", "sender__username")),
    ):
        yield from ((at, kind, name) for at, name in rows)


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
