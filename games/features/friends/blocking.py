"""Blocking another player, who is never told."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.chat.models import ChatMessage
from games.features.friends import following, new_followers
from games.features.friends.models import Block
from games.models import Seat
from games.plumbing import database, open_accounts
from games.protocol.frames import HiddenMessages
from games.protocol.pushes import Blocked
from games.refusals import Refusal
from games.store import pushing

MOST_BLOCKED = 1000
MOST_HIDDEN = 500  # of a blocked player's latest messages. A table's page keeps about 100 lines.
MOST_TABLES_TOLD = 20  # of those at which they spoke last


def block(user: User, other: User) -> None:
    """The other's follow stays, unseen by the user: its end would tell them."""
    if other == user:
        raise Refusal("cannot_block", _("You cannot block yourself."))
    with database.writing():
        open_accounts.lock(user.pk, other.pk)
        if Block.objects.filter(user=user).exclude(other=other).count() >= MOST_BLOCKED:
            raise Refusal("too_many", _("You can block up to %(most)s players."), most=MOST_BLOCKED)
        Block.objects.get_or_create(user=user, other=other)
        following.unfollow(user, other)
        new_followers.dismiss(user, other)
        _hide_chat(user, other)


def _hide_chat(user: User, other: User) -> None:
    """Takes the other's messages off the user's open pages. Nothing records where the user only watches."""
    said = ChatMessage.objects.filter(user=other).order_by("-pk")[:MOST_HIDDEN]
    by_table = defaultdict(list)
    for code, message_id in said.values_list("table__code", "pk"):
        by_table[code].append(message_id)
    for code, ids in islice(by_table.items(), MOST_TABLES_TOLD):
        pushing.after_commit(code, Blocked(HiddenMessages(ids), user.pk))


def unblock(user: User, other: User) -> None:
    with database.writing():
        Block.objects.filter(user=user, other=other).delete()


def blocked_by(user_id: int) -> QuerySet[Block, int]:
    return Block.objects.filter(user=user_id).values_list("other", flat=True)


def blockers_of(user_id: int) -> QuerySet[Block, int]:
    return Block.objects.filter(other=user_id).values_list("user", flat=True)


def seats_to_avoid(user_id: int) -> QuerySet[Seat]:
    """The seats and claims of those who block the user, and of those whom the user blocks."""
    either_way = Q(user__in=blocked_by(user_id)) | Q(user__in=blockers_of(user_id))
    return Seat.objects.filter(either_way, left=False)


def pairs_among(user_ids: Collection[int | None]) -> set[frozenset[int | None]]:
    """Each two of them of whom one blocks the other."""
    blocks = Block.objects.filter(user__in=user_ids, other__in=user_ids)
    return set(map(frozenset, blocks.values_list("user", "other")))
