"""A player's profile, and the leaderboard."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.avatars import AVATARS
from accounts.forms import OtherPlayerField
from accounts.models import User
from games.coach import trend
from games.models import Standing
from games.models.standings import week_of
from games.stats import standings


class RivalForm(forms.Form):
    rival = OtherPlayerField(label=_("Compare with a player"))


@require_safe
def profile_page(request: HttpRequest, username: str) -> HttpResponse:
    player = User.objects.by_name(username)
    if player is None or player.is_closed:
        message = _("No player has this name. The account may have been closed.")
        return render(request, "history/unopened.html", {"message": message}, status=HTTPStatus.NOT_FOUND)
    form = RivalForm(request.GET)
    context: dict[str, Any] = {"player": player, "totals": standings.totals(player), "form": form}
    if request.user == player:
        context |= {"avatars": AVATARS, "trends": trend.of(player.pk)}
    rival = (form.cleaned_data["rival"] or request.user) if form.is_valid() else None
    if isinstance(rival, User) and rival != player:
        context |= {"rival": rival, "met": standings.head_to_head(player, rival)}
    return render(request, "history/profile.html", context)


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    all_time = request.GET.get("period") == "all"
    scope = Standing.RANKED if all_time else week_of(timezone.now())
    places = list(enumerate(standings.leaders(scope), 1))
    own = standings.place(request.user, scope) if isinstance(request.user, User) else None
    if own and own[0] > standings.LEADERS:
        places.append(own)
    return render(request, "history/leaderboard.html", {"all_time": all_time, "places": places})
