"""The buttons: follow, block, hide, invite, accept and decline."""

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.post_only import post_only
from games.features.friends import (
    accepting,
    blocking,
    following,
    invitation_targets,
    invitations,
    new_followers,
    online_status,
)
from games.features.friends.models import FriendInvitation
from games.features.friends.views import pages
from games.features.friends.views.button_responses import Done, button
from games.models import Table
from games.pages import typed_names
from games.pages.buttons import button_action, may_leave
from games.play.table import MOST_SEATS
from games.refusals import Refusal
from games.store import opening

CHANGES = {
    "follow": (following.follow, _("You follow %(name)s.")),
    "unfollow": (following.unfollow, _("You no longer follow %(name)s.")),
    "block": (blocking.block, _("%(name)s is blocked, and is not told.")),
    "unblock": (blocking.unblock, _("%(name)s is no longer blocked.")),
}


def _named_player(request: HttpRequest) -> User:
    player = User.objects.by_name(request.POST.get("name", ""))
    if player is None or player.is_closed:
        raise Refusal("no_such_player", _("No player has this name. The account may have been closed."))
    return player


def _player_to_follow(request: HttpRequest) -> User:
    """A button's name is exact. In the box, marked `typed`, "Lan" may as well be Lân without the mark."""
    found = typed_names.find(request.POST.get("name", ""))
    player = found.meant if "typed" in request.POST else found.exact or found.meant
    if player is None:
        raise Refusal("no_such_player", found.doubt)
    return player


def _count_tap(request: HttpRequest) -> None:
    if not ratelimit.consume(request, action="friends"):
        raise Refusal("rate_limited")


@button
def relate(request: HttpRequest, user: User, change: str) -> Done:
    _count_tap(request)
    carry_out, news = CHANGES[change]
    other = _player_to_follow(request) if change == "follow" else _named_player(request)
    carry_out(user, other)
    return Done(news % {"name": other.name})


@button
def heard(request: HttpRequest, user: User) -> Done:
    """Closes the notice of new followers."""
    _count_tap(request)
    if (latest := pages.number(request.POST.get("latest", ""))) is None:
        raise Refusal("bad_message", _("Say which follower was the latest."))
    new_followers.mark_heard(user.pk, latest)
    return Done()


@button
def hide(request: HttpRequest, user: User) -> Done:
    _count_tap(request)
    online_status.set_hidden(user, request.POST.get("hidden") == "on")
    return Done()


@button
def invite(request: HttpRequest, user: User) -> Done:
    """With no table or event of their own, the player gets a private table for the score."""
    friend, go_to = _named_player(request), None
    table, event = request.POST.get("table", ""), request.POST.get("event", "")
    place = invitation_targets.find(user.pk, table, event)
    if place is None and not (table or event):
        invitations.check_may_send(user, friend)
        code = opening.open_table(user.pk, stake=0, size=MOST_SEATS, private=True)
        place, go_to = invitation_targets.find(user.pk, code), reverse("table", args=[code])
    if place is None:
        raise Refusal(
            "not_yours", _("You can invite only to your own table or event, while it takes players.")
        )
    invitations.send(user, friend, place)
    return Done(_("%(name)s is invited.") % {"name": friend.name}, go_to)


@button
def decline(request: HttpRequest, user: User, invitation_id: int) -> Done:
    invitations.end(user, invitation_id)
    return Done()


@post_only
@button_action
def accept(request: HttpRequest, user: User, invitation_id: int) -> HttpResponse:
    own = invitations.standing().filter(pk=invitation_id, recipient=user)
    invitation = own.select_related("table", "event").first()
    if invitation is None:
        return _after_its_end(user, invitation_id)
    if invitation.table:
        return join_table(request, code=invitation.table.code, table=invitation.table)
    assert invitation.event
    invitations.end(user, invitation_id)
    return redirect("event", invitation.event.code)


def _after_its_end(user: User, invitation_id: int) -> HttpResponse:
    """A second tap leads where the first did."""
    table = invitation_targets.own_table(user.pk)
    if table and FriendInvitation.objects.filter(pk=invitation_id, recipient=user, table=table).exists():
        return redirect("table", table.code)
    raise Refusal("invitation_over", _("That invitation is no longer open."))


@button_action  # With `code`, it asks a guest for a password at a table for chips, and then seats them.
def join_table(request: HttpRequest, user: User, code: str, table: Table) -> HttpResponse:
    """For a friend's invitation, and for a table's link."""
    accepting.take_seat(user, table, may_leave=may_leave(request))
    return redirect("table", code)
