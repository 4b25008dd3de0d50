"""The parts that an open page fetches again when its socket brings news of a club."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.features.clubs.models import Member
from games.features.clubs.views import guards


@require_safe
@guards.members_only
def tables(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "clubs/tables.html", {"club": member.club, "brief": "brief" in request.GET})


@require_safe
@never_cache
def for_player(request: HttpRequest, template: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, template)
