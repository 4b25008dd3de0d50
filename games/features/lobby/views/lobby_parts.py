"""The parts of the lobby that time changes. Its page asks for them again for as long as it is open."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.models import User
from accounts.own_site.models import SiteSettings
from games.features.lobby import left_hands, relief
from games.pages import offers, viewer


@require_GET
@never_cache
def lobby_parts(request: HttpRequest) -> HttpResponse:
    # A page that was drawn for another account must not use up this one's news.
    if not request.user.is_authenticated or request.GET.get("user") != str(request.user.pk):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "lobby/parts.html", context(request, request.user))


def context(request: HttpRequest, user: User) -> dict[str, Any]:
    site, own = SiteSettings.of(request), viewer.of(request)
    need = relief.need(user, own.balance, site)
    return {
        "offer": offers.choose(request, user),
        "can_leave": own.at.table and not own.at.in_hand,
        "is_broke": need.broke,
        "left_hands": left_hands.take(user.pk, own) if request.method == "GET" else None,
        "has_had_relief": need.broke and site.relief_chips > 0 and not need.can_claim,
    }
