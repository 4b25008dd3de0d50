"""A player's statement."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.history import played_hands, wallet_lines
from games.models import Participant
from games.pages import viewer
from games.pages.ranges import PageForm


@require_safe
@login_required
def wallet_page(request: HttpRequest) -> HttpResponse:
    user, cursors = cast(User, request.user), PageForm(request.GET)
    context: dict[str, Any] = {"cursors": cursors, "purse": viewer.of(request)}
    if cursors.is_valid() and not user.is_guest:
        page = context["page"] = wallet_lines.page(user.wallet.pk, **cursors.cleaned_data)
        # By account, which has no index: by user, the database might walk all of the player's hands.
        played = Participant.objects.filter(
            hand__in=[line.hand_id for line in page.lines], account=user.wallet
        )
        rows = {row.player.hand_id: row for row in played_hands.rows(list(played))}
        context["lines"] = [(line, rows.get(line.hand_id)) for line in page.lines]
    return render(request, "history/wallet.html", context)
