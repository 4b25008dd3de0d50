"""Tôi, the choice of an avatar, and the one entry to a player's account."""

from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from accounts.avatars import AVATARS
from accounts.models import User
from games.features.history import played_hands
from games.features.milestones import earning
from games.features.milestones.deeds import DEEDS
from games.features.ratings import rating_queries
from games.features.stats import stats_queries
from games.pages import viewer

LATEST_HANDS = 3


@require_safe
def me_page(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return render(request, "me/visitor.html")
    context: dict[str, Any] = {}
    if viewer.of(request).has_played:
        latest = played_hands.page(played_hands.hands_of(user), size=LATEST_HANDS)
        earned = earning.up_to_date(user.pk).earned
        context = {
            "totals": stats_queries.totals(user),
            "rating": None if user.is_guest or user.is_bot else rating_queries.of(user),
            "medals": [key for key in DEEDS if key in earned],
            "lines": played_hands.lines(user, latest.rows),
        }
    return render(request, "me/me.html", context)


@require_safe
@login_required
def avatar_page(request: HttpRequest) -> HttpResponse:
    return render(request, "me/avatar.html", {"avatars": AVATARS})


@require_safe
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    is_on = is_mfa_enabled(request.user)
    two_factor = pgettext("two-factor", "On") if is_on else pgettext("two-factor", "Off")
    return render(request, "me/account.html", {"two_factor": two_factor})
