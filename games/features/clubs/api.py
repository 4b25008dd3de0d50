"""The account's clubs, and their standings."""

from datetime import datetime
from typing import Any, Literal

from django.utils.translation import gettext as _
from ninja import Query, Router

from games.api.access import Request
from games.api.shapes import Named, Page, Part, Shape, answers, named
from games.features.clubs import club_queries
from games.features.clubs.models import Club, Member
from games.features.clubs.seasons import season_queries
from games.protocol.state import HouseRules
from games.refusals import Refusal

router = Router(tags=["clubs"])


class OwnClub(Shape):
    code: str
    """It changes when a leader replaces the club's link. A member may go on using an old one."""
    name: str
    role: Literal["leader", "member"]
    """Yours."""
    members: int
    closed: bool
    stake: int
    """0 for the score alone."""
    house_rules: HouseRules


class OwnClubs(Page):
    items: list[OwnClub]


class ClubSeason(Shape):
    number: int
    scoring: str
    started_at: datetime
    ended_at: datetime | None
    """Null unless the club has closed and its last hand has been counted."""


class ClubStanding(Named):
    place: int | None
    """Null for one who is no longer a member."""
    net: int
    hands: int
    wins: int


class ClubStandings(Page):
    season: ClubSeason
    items: list[ClubStanding]


@router.get("/clubs", response=answers(OwnClubs), summary="The clubs of which you are a member")
def clubs(request: Request, part: Query[Part]) -> dict[str, Any]:
    own = club_queries.memberships_of(request.auth.pk, Member.Status.ACTIVE)
    return part.page(request, own[part.span], _own_club)


def _own_club(member: Any) -> dict[str, Any]:
    told = {name: getattr(member.club, name) for name in ("code", "name", "stake", "house_rules")}
    return told | {"role": member.role, "members": member.people, "closed": member.club.is_closed}


@router.get(
    "/clubs/{code}/standings", response=answers(ClubStandings, 404), summary="Its present season, best first"
)
def club_standings(request: Request, code: str, part: Query[Part]) -> dict[str, Any]:
    club = Club.objects.by_code_for(code, request.auth.pk)
    if club is None or not Member.objects.of(club.pk, request.auth.pk):
        raise Refusal("no_such_club", _("You are in no club with that code."))
    season = season_queries.latest(club.pk)
    return part.page(request, season_queries.standings(season)[part.span], _standing) | {"season": season}


def _standing(row: season_queries.Ranked) -> dict[str, Any]:
    figures = {name: getattr(row.total, name) for name in ("name", "net", "hands", "wins")}
    return named(row.total.user) | figures | {"place": row.place}
