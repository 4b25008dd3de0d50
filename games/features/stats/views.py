"""A player's profile, and the leaderboard."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.daily import daily_board
from games.features.ratings import rating_queries
from games.features.ratings.models import Rating
from games.features.reviews import trend
from games.features.stats import stats_queries
from games.features.stats.models import Standing, week_of
from games.pages.typed_names import PlayerField


class RivalForm(forms.Form):
    rival = PlayerField(label=_("Compare with a player"))


@require_safe
def profile_page(request: HttpRequest, username: str) -> HttpResponse:
    player = User.objects.by_name(username)
    if player is None or player.is_closed:
        message = _("No player has this name. The account may have been closed.")
        return render(request, "site/unopened.html", {"message": message}, status=HTTPStatus.NOT_FOUND)
    form = RivalForm(request.GET)
    context: dict[str, Any] = {"player": player, "totals": stats_queries.totals(player), "form": form}
    if not (player.is_guest or player.is_bot):
        rating = rating_queries.of(player)
        context |= {"rating": rating, "rating_place": rating_queries.place(player, rating)}
        context |= {"progress": rating_queries.progress(rating), "chart": rating_queries.chart(rating)}
    if request.user == player:
        context["trends"] = trend.of(player.pk)
    rival = (form.cleaned_data["rival"] or request.user) if form.is_valid() else None
    if isinstance(rival, User) and rival != player:
        context |= {"rival": rival, "met": stats_queries.head_to_head(player, rival)}
    return render(request, "stats/profile.html", context)


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    if request.GET.get("period") == "daily":
        today = daily_board.of(viewer_id=request.user.pk)
        return render(request, "stats/leaderboard.html", {"board": "daily", "today": today})
    board = period if (period := request.GET.get("period")) in ("week", "all") else "rating"
    viewer = request.user
    user = viewer if isinstance(viewer, User) and not (viewer.is_guest or viewer.is_bot) else None
    rating = rating_queries.of(user) if user else None
    leaders: Sequence[Rating | Standing]
    own: tuple[int, Rating | Standing] | None
    if board == "rating":
        leaders = rating_queries.leaders(stats_queries.LEADERS)
        own = (place, rating) if user and rating and (place := rating_queries.place(user, rating)) else None
    else:
        scope = Standing.RANKED if board == "all" else week_of(timezone.now())
        leaders, own = stats_queries.leaders(scope), stats_queries.place(user, scope) if user else None
    places = list(enumerate(leaders, 1))
    if own and own[0] > stats_queries.LEADERS:
        places.append(own)
    context = {"board": board, "places": places, "progress": rating and rating_queries.progress(rating)}
    return render(request, "stats/leaderboard.html", context)
