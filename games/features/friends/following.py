"""Following another player. Two who follow each other are friends."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.friends import new_followers
from games.features.friends.models import Block, Follow, FriendInvitation
from games.plumbing import database, open_accounts
from games.refusals import Refusal

MOST_FOLLOWED = 200


def follow(user: User, other: User) -> None:
    """It succeeds also if `other` blocks the user, who must not learn of that. It then has no effect."""
    if other == user or not other.is_active:
        raise Refusal("cannot_follow", _("You cannot follow this player."))
    with database.writing():
        # One player's follows, blocks and invitations come one after another.
        user = open_accounts.lock(user.pk, other.pk)
        if Block.objects.filter(user=user, other=other).exists():
            raise Refusal("cannot_follow", _("Unblock this player first."))
        if Follow.objects.filter(user=user).exclude(other=other).count() >= MOST_FOLLOWED:
            raise Refusal("too_many", _("You can follow up to %(most)s players."), most=MOST_FOLLOWED)
        _follow, is_new = Follow.objects.get_or_create(user=user, other=other)
        if is_new:
            new_followers.record(user, other)


def unfollow(user: User, other: User) -> None:
    with database.writing():
        User.objects.lock(user.pk)
        Follow.objects.filter(user=user, other=other).delete()
        between = Q(sender=user, recipient=other) | Q(sender=other, recipient=user)
        FriendInvitation.objects.filter(between, ended=False).update(ended=True)


def followed_back() -> Exists:
    """A condition on a `Follow`."""
    return Exists(Follow.objects.filter(user=OuterRef("other"), other=OuterRef("user")))


def friendships() -> QuerySet[Follow]:
    """The follows whose `other` is a friend. A block ends the blocker's follow, and so the friendship."""
    return Follow.objects.filter(followed_back(), other__is_active=True)


def followers(user_id: int) -> QuerySet[Follow]:
    blocked = Block.objects.filter(user=user_id).values("other")
    return Follow.objects.filter(other=user_id, user__is_active=True).exclude(user__in=blocked)
