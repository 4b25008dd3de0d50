"""Tôi, and the one entry to a player's account."""

from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.avatars import AVATARS
from accounts.models import User
from games.features.history import played_hands, wallet_chart
from games.features.ratings import rating_queries
from games.features.stats import stats_queries
from games.pages import viewer

LATEST_HANDS = 3


@require_safe
def me_page(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return render(request, "me/visitor.html")
    context: dict[str, Any] = {"player": user, "avatars": AVATARS}
    if viewer.of(request).has_played:
        played = played_hands.hands_of(user)
        context["totals"] = stats_queries.totals(user)
        context["lines"] = [(row, None) for row in played_hands.page(played, size=LATEST_HANDS).rows]
        if not user.is_guest:
            context |= {"rating": rating_queries.of(user), "chart": wallet_chart.of(played)}
    return render(request, "me/me.html", context)


@require_safe
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    return render(request, "me/account.html", {"has_two_factor": is_mfa_enabled(request.user)})
