"""What the pages show of a player's friends. Each takes a fixed number of queries."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Value

from accounts.models import User
from games.features.clubs.models import Member
from games.features.friends import following, invitation_targets, invitations, online_status
from games.features.friends.models import Block, Follow

PAGE_SIZE = 50
LISTS = ("following", "followers", "blocked")


class Relation(NamedTuple):
    """How the viewer stands to another player. Whether that player blocks the viewer is no part of it."""

    player: User
    followed: bool = False
    follows: bool = False
    blocked: bool = False
    online: bool = False

    @property
    def is_friend(self) -> bool:
        return self.followed and self.follows


class Page(NamedTuple):
    rows: list[Relation]
    older: int | None  # the next page's `before`


class Invitee(NamedTuple):
    name: str
    online: bool
    invited: bool
    joined: bool
    is_bot: bool = False
    avatar: str = ""


def relation(viewer: User, player: User) -> Relation:
    marks = User.objects.values_list(
        Exists(Follow.objects.filter(user=viewer, other=player)),
        Exists(following.followers(viewer.pk).filter(user=player)),
        Exists(Block.objects.filter(user=viewer, other=player)),
    )
    return Relation(player, *marks.get(pk=player.pk))


def filled_lists(viewer: User) -> list[str]:
    """Those of `LISTS` that have somebody on them."""
    rows = (
        Follow.objects.filter(user=viewer),
        following.followers(viewer.pk),
        Block.objects.filter(user=viewer),
    )
    filled = User.objects.values_list(*map(Exists, rows)).get(pk=viewer.pk)
    return [name for name, has_anybody in zip(LISTS, filled, strict=True) if has_anybody]


def page(viewer: User, name: str, before: int | None = None) -> Page:
    """Of one of `LISTS`, newest first. Those of a page who are online lead it."""
    edge = {} if before is None else {"pk__lt": before}
    if name == "blocked":
        blocks = Block.objects.filter(user=viewer, **edge).select_related("other").order_by("-pk")
        rows = [(row.pk, Relation(row.other, blocked=True)) for row in blocks[: PAGE_SIZE + 1]]
    elif name == "followers":
        theirs = following.followers(viewer.pk).filter(**edge).select_related("user").order_by("-pk")
        found = theirs.annotate(back=following.followed_back())[: PAGE_SIZE + 1]
        rows = [(row.pk, Relation(row.user, followed=row.back, follows=True)) for row in found]
    else:
        own = Follow.objects.filter(user=viewer, **edge).select_related("other").order_by("-pk")
        marked = own.annotate(back=following.followed_back(), online=online_status.other_is_online())
        rows = []
        for one in marked[: PAGE_SIZE + 1]:
            friend = one.back and one.other.is_active
            rows.append((one.pk, Relation(one.other, True, friend, online=friend and one.online)))
    older = rows[PAGE_SIZE - 1][0] if len(rows) > PAGE_SIZE else None
    return Page(sorted((row for _pk, row in rows[:PAGE_SIZE]), key=lambda row: not row.online), older)


def invitees(user_id: int, place: invitation_targets.Place | None) -> list[Invitee]:
    """The user's friends, those who are online first."""
    invited: Exists | Value = Value(False)
    joined: Exists | Value = Value(False)
    if place:
        joined = Exists(invitations.is_there(place).filter(user=OuterRef("other")))
    if place and invitations.fresh().filter(sender=user_id).exists():  # The next query is slow to build.
        sent = invitations.standing().filter(invitations.to(place), sender=user_id)
        invited = Exists(sent.filter(recipient=OuterRef("other")))
    rows = following.friendships().filter(user=user_id)
    if place and place.club_id:
        rows = rows.filter(other__in=Member.objects.current().filter(club=place.club_id).values("user"))
    marked = rows.annotate(online=online_status.other_is_online(), invited=invited, joined=joined)
    ordered = marked.order_by("-online", "other__search_name", "other")
    columns = ("other__username", "online", "invited", "joined", "other__is_bot", "other__avatar")
    return list(map(Invitee._make, ordered.values_list(*columns)))
