"""What members read of a club's seasons."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.features.clubs.models import Member
from games.features.clubs.seasons import exports, picture, season_queries, taking_in
from games.features.clubs.seasons.models import Season, SeasonTotal
from games.features.clubs.seasons.season_queries import Ranked
from games.features.clubs.views import guards
from games.features.history import hand_access
from games.pages.downloads import table_download
from games.pages.house_rules import scoring_option
from games.plumbing import site_time

SHOWN_ROWS = 30  # and the viewer's own, unless they ask for all
EVENINGS_A_PAGE = 10
SEASONS_A_PAGE = 10


def find(member: Member, number: int) -> Season:
    return get_object_or_404(Season, club=member.club_id, number=number)


def about(member: Member, season: Season) -> dict[str, Any]:
    return {
        "club": member.club,
        "member": member,
        "season": season,
        "scoring": scoring_option(season.scoring),
    }


def _most(request: HttpRequest) -> int | None:
    return None if "all" in request.GET else SHOWN_ROWS


def _standings(request: HttpRequest, member: Member, rows: Sequence[Ranked]) -> dict[str, Any]:
    shown = season_queries.first_and_own(rows, _most(request), member.user_id)
    return {"rows": shown, "people": len(rows), "hands": season_queries.hand_count(rows)}


@require_safe
@guards.members_only
def season_list(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(season_queries.listed(member.club_id), SEASONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"club": member.club, "page": page, "seasons": season_queries.podiums(list(page)).items()}
    return render(request, "clubs/seasons/list.html", context)


@require_safe
@guards.members_only
def season_page(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    season = find(member, number)
    rows = season_queries.standings(season)
    page = Paginator(season_queries.evening_days(season), EVENINGS_A_PAGE).get_page(request.GET.get("page"))
    records, sheets = (
        season_queries.records(season, rows),
        season.taken_sheets.select_related("sheet", "leader"),
    )
    heading = _("Season %(number)s") % {"number": season.number}
    day = date_format(timezone.localdate(season.ended_at), "SHORT_DATE_FORMAT")
    context = {
        "podium": season_queries.podium(rows) if season.is_final else [],
        "picture": picture.contents(member.club, season, f"{heading} · {day}", rows),
        "records": records,
        "openable": hand_access.openable([one.hand_id for one in records if one.hand_id], request.user),
        "page": page,
        "evenings": season_queries.evenings(season, page),
        "handovers": season_queries.handovers(season),
        "sheets": sheets.order_by("-pk"),
        "leads": member.is_leader and not season.ended_at,
        "takes_sheets": taking_in.is_possible(season),
    }
    context |= about(member, season) | _standings(request, member, rows)
    return render(request, "clubs/seasons/season.html", context)


@require_safe
@guards.members_only
def evening_page(request: HttpRequest, member: Member, number: int, day: str) -> HttpResponse:
    try:
        evening = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    season = find(member, number)
    if not (rows := season_queries.evening_standings(season, evening)):
        raise Http404
    heading = _("Evening of %(day)s") % {"day": date_format(evening, "SHORT_DATE_FORMAT")}
    context = {
        "heading": heading,
        "zone": site_time.zone_name(),
        "picture": picture.contents(member.club, season, heading, rows),
    }
    context |= about(member, season) | _standings(request, member, rows)
    return render(request, "clubs/seasons/evening.html", context)


@require_safe
@guards.members_only
def player_page(request: HttpRequest, member: Member, number: int, total_id: int) -> HttpResponse:
    """Its address names a row of the standings, which says nothing of who a closed account was."""
    season = find(member, number)
    total = get_object_or_404(SeasonTotal.objects.select_related("user"), season=season, pk=total_id)
    met = season_queries.head_to_heads(season, total.user_id)
    context = {"total": total, "rivals": met[: _most(request)], "people": met.count()}
    return render(request, "clubs/seasons/player.html", about(member, season) | context)


@require_safe
@guards.members_only
def standings_file(request: HttpRequest, member: Member, number: int, kind: str) -> HttpResponseBase:
    """Its name leaves out the club's code, which would let in whoever is sent the file."""
    return table_download(request, f"season-{number}", kind, exports.standings_rows(find(member, number)))
