"""The list of a player's clubs, and what a club's members read."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import names
from accounts.texts import one_line
from games.features.clubs import club_queries
from games.features.clubs.models import Member
from games.features.clubs.seasons import season_queries
from games.features.clubs.views import guards, joining
from games.pages import links

MEMBERS_A_PAGE = 50


@require_safe
@never_cache
@login_required
def club_list(request: HttpRequest) -> HttpResponse:
    own = club_queries.memberships_of(cast(int, request.user.pk), Member.Status.ACTIVE, Member.Status.WAITING)
    page = Paginator(own, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "clubs/list.html", {"page": page})


@require_safe
@never_cache
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    """It writes nothing for a visitor: chat apps fetch it for their preview."""
    try:
        club, member = guards.find(request, code)
    except Http404:
        return joining.missing(request)
    if code != club.code:
        return redirect(reverse("club", args=[club.code], query=request.GET))
    if member is None:
        return joining.invitation(request, club)
    link = links.to_share(request, reverse("club", args=[club.code]))
    people = club.members.current().count()
    link_first = people == 1 or "new-link" in request.GET
    context = {"club": club, "member": member, "link": link, "people": people, "link_first": link_first}
    return render(request, "clubs/club.html", context)


@require_safe
@guards.members_only
def qr(request: HttpRequest, member: Member) -> HttpResponse:
    return links.qr_picture(links.to_share(request, reverse("club", args=[member.club.code])))


@require_safe
@guards.members_only
def data(request: HttpRequest, member: Member) -> HttpResponse:
    club = member.club
    members = [
        {"name": one.user.name, "role": one.role} | one.user.mark for one in club_queries.members_of(club.pk)
    ]
    found = {"code": club.code, "name": club.name, "closed": club.is_closed, "members": members}
    found["season"] = season_queries.as_json(season_queries.latest(club.pk))
    return JsonResponse(found, json_dumps_params={"ensure_ascii": False})


@require_safe
@guards.members_only
def members_page(request: HttpRequest, member: Member) -> HttpResponse:
    """Only leaders see who waits and who was removed."""
    club, typed = member.club, one_line(request.GET.get("name", ""))[: names.MAX_LENGTH]
    leads = member.is_leader and not club.is_closed
    removed = club_queries.members_of(club.pk, Member.Status.REMOVED)
    has_removed = leads and removed.exists()
    shows_removed = has_removed and "removed" in request.GET
    listed = removed if shows_removed else club_queries.members_of(club.pk)
    found = listed.filter(user__search_name__contains=names.searchable(typed))
    context = {
        "club": club,
        "member": member,
        "leads": leads,
        "typed": typed,
        "page": Paginator(found, MEMBERS_A_PAGE).get_page(request.GET.get("page")),
        "waiting": club_queries.members_of(club.pk, Member.Status.WAITING) if leads else [],
        "shows_removed": shows_removed,
        "has_removed": has_removed,
    }
    return render(request, "clubs/members.html", context)
