"""A player's profile."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.ratings import rating_queries
from games.features.reviews import trend
from games.features.stats import stats_queries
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
