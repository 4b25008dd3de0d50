"""The page of friends, and the parts that other pages fetch, whose words thus need no script."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.texts import one_line
from games.features.events.models import Event
from games.features.friends import (
    accepting,
    friend_queries,
    invitation_targets,
    invitations,
    new_followers,
    online_status,
    page_context,
)
from games.models import Table
from games.pages import typed_names, viewer
from games.pages.house_rules import named

IN_A_ROW = 10
LABELS = dict(zip(friend_queries.LISTS, (_("Following"), _("Followers"), _("Blocked")), strict=True))


def number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None


@require_safe
@never_cache
@login_required
def friends_page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    lists = {name: LABELS[name] for name in friend_queries.filled_lists(user)}
    shown = asked if (asked := request.GET.get("list", "")) in lists else next(iter(lists), "following")
    typed = one_line(request.GET.get("name", ""))  # a name that the form could not follow
    matches = typed_names.find(typed).players if typed else []
    context: dict[str, Any] = {
        "typed": typed,
        "matches": [friend_queries.relation(user, player) for player in matches if player != user],
        "lists": lists,
        "shown": shown,
        "page": friend_queries.page(user, shown, number(request.GET.get("before", ""))),
        "hidden": online_status.is_hidden(user.pk),
    }
    if shown == "followers":
        context |= take_new_followers(request)
    return render(request, "friends/friends.html", context)


def take_new_followers(request: HttpRequest) -> dict[str, Any]:
    """For a page that shows them, after which they are news no longer."""
    is_due = request.method == "GET" and page_context.HAS_NEW_FOLLOWER in viewer.of(request).flags
    if not (is_due and (news := new_followers.of(cast(int, request.user.pk)))):
        return {}
    new_followers.mark_heard(cast(int, request.user.pk), news.latest)
    return {"new_followers": news, "dot_on_community": False}


Context = Callable[[HttpRequest, User], dict[str, Any] | None]


def _part(template: str) -> Callable[[Context], Callable[..., HttpResponse]]:
    """The function gives the part's context, or None if there is nothing to show."""

    def decorate(context_of: Context) -> Callable[..., HttpResponse]:
        @require_safe
        @never_cache
        @wraps(context_of)
        def view(request: HttpRequest) -> HttpResponse:
            context = context_of(request, request.user) if isinstance(request.user, User) else None
            return (
                render(request, template, context) if context else HttpResponse(status=HTTPStatus.NO_CONTENT)
            )

        return view

    return decorate


@_part("friends/relation.html")
def relation_part(request: HttpRequest, user: User) -> dict[str, Any] | None:
    player = User.objects.by_name(request.GET.get("name", ""))
    if player is None or player.is_closed or player == user:
        return None
    return {"relation": friend_queries.relation(user, player)}


@_part("friends/follower_notice.html")
def followers_part(request: HttpRequest, user: User) -> dict[str, Any] | None:
    news = new_followers.of(user.pk)
    return {"new_followers": news} if news else None


def invitees_context(user: User, table: str = "", event: str = "") -> dict[str, Any] | None:
    """With no code it is Hội's row: those who are online, and enough of the others to fill it."""
    place, is_general = invitation_targets.find(user.pk, table, event), not (table or event)
    if place is None and not is_general:
        return None
    friends = friend_queries.invitees(user.pk, place)
    if not friends:
        return None
    online = sum(friend.online for friend in friends)
    return {
        "friends": friends[: max(online, IN_A_ROW)] if is_general else friends,
        "online": online,
        "is_general": is_general,
        "to_table": place if isinstance(place, Table) else None,
        "to_event": place if isinstance(place, Event) else None,
    }


@_part("friends/invitees.html")
def invitees_part(request: HttpRequest, user: User) -> dict[str, Any] | None:
    return invitees_context(user, request.GET.get("table", ""), request.GET.get("event", ""))


@_part("friends/invitation.html")
def invitation_part(request: HttpRequest, user: User) -> dict[str, Any] | None:
    """The oldest, so that a newer one does not take its place under the finger."""
    own = invitations.standing().filter(recipient=user).select_related("sender", "table", "event")
    invitation = own.order_by("pk").first()
    place = invitation and (invitation.table or invitation.event)
    if not place:
        return None
    return {
        "invitation": invitation,
        "rules": named(place.house_rules),
        "in_points": place.scoring.unit == "points",
        "leaves": accepting.seat_to_give_up(user.pk) is not None,
    }
