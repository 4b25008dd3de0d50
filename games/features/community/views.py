"""Each section shows only what has somebody in it, and a tile offers the action that would fill it."""

from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.clubs import club_queries
from games.features.clubs.models import Member
from games.features.clubs.seasons import season_queries
from games.features.events import event_queries, night_queries
from games.features.events.models import Entrant, Event
from games.features.events.page_context import HAS_EVENT
from games.features.friends.views.pages import take_new_followers
from games.features.stats import leaderboards
from games.models import Seat, Table
from games.pages import viewer

MOST_CLUBS = 4
MOST_EVENTS = 3  # of the player's own, and as many listed ones
SEASON_ROWS = 3  # and the player's own


@require_safe
@never_cache
def community_page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"top": leaderboards.podium()}
    own_events: list[Event] = []
    if isinstance(user := request.user, User):
        context |= _clubs(user) | take_new_followers(request)
        if HAS_EVENT in viewer.of(request).flags:
            own_events = list(event_queries.unfinished_of(user.pk)[: MOST_EVENTS + 1])
        if (member := context.get("member")) and own_events:
            context["night"] = next(iter(night_queries.coming(member)), None)
    events = dict.fromkeys([*own_events, *event_queries.listed()[:MOST_EVENTS]])
    night = context.get("night")
    context["events"] = [event for event in events if not (night and event == night.event)]
    context["has_own_events"] = bool(own_events)
    if isinstance(user, User) and not context["events"]:
        context["has_past_events"] = _has_past_events(user)
    return render(request, "community/community.html", context)


def _clubs(user: User) -> dict[str, Any]:
    """One club is shown in full: one where somebody is playing, or else the one that played last."""
    seated = Seat.objects.filter(table__closed_at=None, user__isnull=False, left=False)
    tables = Table.objects.filter(club=OuterRef("club")).order_by("-pk")
    own = club_queries.memberships_of(user.pk, Member.Status.ACTIVE, Member.Status.WAITING).annotate(
        is_live=Exists(seated.filter(table__club=OuterRef("club"))),
        last_table=Subquery(tables.values("pk")[:1]),
    )
    current = [one for one in own if one.status == Member.Status.ACTIVE and not one.club.is_closed]
    member = max(current, key=lambda one: (one.is_live, one.last_table or 0), default=None)
    others = [one for one in own if one != member]
    context = {"other_clubs": others[:MOST_CLUBS]}
    if member is None:
        return context
    season = season_queries.latest(member.club_id)
    rows, _people = season_queries.leading(season, SEASON_ROWS, user.pk)
    return context | {"member": member, "club": member.club, "season": season, "rows": rows}


def _has_past_events(user: User) -> bool:
    entered = Entrant.objects.filter(user=user, place__isnull=False)
    return entered.exists() or Event.objects.filter(organiser=user, round__gt=0).exists()
