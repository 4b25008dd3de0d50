"""Inviting a friend to a table or an event, and the invitations that await an answer."""

from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.events.models import Entrant, Event
from games.features.friends import following, invitation_targets
from games.features.friends.models import FriendInvitation
from games.models import Seat, Table, club_members
from games.plumbing import chunks, database, open_accounts
from games.protocol.frames import Invitation
from games.refusals import Refusal

LIFETIME = timedelta(minutes=5)
KEPT = timedelta(days=1)
# At most so many in so long.
PAIR_LIMITS = ((1, timedelta(minutes=1)), (6, timedelta(hours=1)))
SENDER_LIMIT = (30, timedelta(minutes=10))


def send(sender: User, recipient: User, place: invitation_targets.Place) -> None:
    """Does nothing while the same invitation stands. One to another place replaces it."""
    with database.writing():
        open_accounts.lock(sender.pk, recipient.pk)
        if standing().filter(to(place), sender=sender, recipient=recipient).exists():
            return
        check_may_send(sender, recipient)
        if place.club_id and not club_members.includes(place.club_id, recipient.pk):
            message = _("%(name)s is not in this club. Send them the club's link first.")
            raise Refusal("not_member", message, name=recipient.name)
        if is_there(place).filter(user=recipient).exists():
            raise Refusal("already_there", _("%(name)s has already joined."), name=recipient.name)
        FriendInvitation.objects.filter(sender=sender, recipient=recipient, ended=False).update(ended=True)
        where = {"table" if isinstance(place, Table) else "event": place}
        FriendInvitation.objects.create(sender=sender, recipient=recipient, sent_at=timezone.now(), **where)


def check_may_send(sender: User, recipient: User) -> None:
    if sender.is_suspended:
        raise Refusal("suspended")
    if not following.friendships().filter(user=sender, other=recipient).exists():
        raise Refusal("not_friends", _("You can invite only someone whom you follow and who follows you."))
    now, sent = timezone.now(), FriendInvitation.objects.filter(sender=sender)
    for most, period in PAIR_LIMITS:  # Never lifted: they protect a person, not the server.
        if sent.filter(recipient=recipient, sent_at__gt=now - period).count() >= most:
            raise Refusal(
                "rate_limited", _("You invited %(name)s a short while ago. Try later."), name=recipient.name
            )
    most, period = SENDER_LIMIT
    if settings.RATE_LIMITS and sent.filter(sent_at__gt=now - period).count() >= most:
        raise Refusal("rate_limited", _("You have sent many invitations. Try again in a few minutes."))


def to(place: invitation_targets.Place) -> Q:
    return Q(table=place) if isinstance(place, Table) else Q(event=place)


def is_there(place: invitation_targets.Place) -> QuerySet[Seat] | QuerySet[Entrant]:
    """The rows of those who need no invitation to it."""
    if isinstance(place, Table):
        return Seat.objects.filter(table=place, left=False)
    return Entrant.objects.filter(event=place, status__in=invitation_targets.STILL_IN)


def fresh() -> QuerySet[FriendInvitation]:
    return FriendInvitation.objects.filter(ended=False, sent_at__gt=timezone.now() - LIFETIME)


def standing() -> QuerySet[FriendInvitation]:
    """Those that can still be accepted. One to a table lapses when its sender leaves."""
    seats = Seat.objects.filter(table=OuterRef("table"), left=False)
    entries = Entrant.objects.filter(event=OuterRef("event"), status__in=invitation_targets.STILL_IN)
    to_a_table = (
        Exists(invitation_targets.joinable_tables().filter(pk=OuterRef("table")))
        & Exists(seats.filter(user=OuterRef("sender")))
        & ~Exists(seats.filter(user=OuterRef("recipient")))
    )
    to_an_event = (
        Q(event__phase__in=(Event.Phase.OPEN, Event.Phase.PLAYING), event__ending=False)
        & Q(event__round__lt=F("event__rounds"))
        & ~Exists(entries.filter(user=OuterRef("recipient")))
    )
    friends = following.friendships().filter(user=OuterRef("recipient"), other=OuterRef("sender"))
    return fresh().filter(Exists(friends), to_a_table | to_an_event, sender__is_suspended=False)


def by_recipient() -> dict[int, list[Invitation]]:
    """Everyone's, oldest first. They name no code: only accepting leads to the place."""
    found = defaultdict(list)
    if fresh().exists():  # Each web process asks every second, and the query below is slow to build.
        rows = (
            standing().order_by("pk").values_list("pk", "recipient", "sender__username", "table", "sent_at")
        )
        for pk, recipient, name, table, sent_at in rows:
            expires_at = (sent_at + LIFETIME).timestamp()
            found[recipient].append(Invitation(pk, name, "table" if table else "event", expires_at))
    return dict(found)


def end(recipient: User, invitation_id: int) -> None:
    with database.writing():
        FriendInvitation.objects.filter(pk=invitation_id, recipient=recipient).update(ended=True)


def end_all_to(recipient: User, table: Table) -> None:
    """Once the recipient is there, so that none comes up again when they leave."""
    for invitation_id in fresh().filter(recipient=recipient, table=table).values_list("pk", flat=True):
        end(recipient, invitation_id)


def clear_old() -> int:
    return chunks.delete(FriendInvitation.objects.filter(sent_at__lt=timezone.now() - KEPT))
