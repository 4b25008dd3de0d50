"""A player's statement."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Participant
from games.pages.ranges import PageForm
from ledger import statement


@require_safe
@login_required
def wallet_page(request: HttpRequest) -> HttpResponse:
    user, cursors = cast(User, request.user), PageForm(request.GET)
    context: dict[str, Any] = {
        "cursors": cursors,
        "held": Participant.objects.held_wagers([user.pk]).get(user.pk, 0),
    }
    if cursors.is_valid():
        context["page"] = statement.page(user.wallet.pk, **cursors.cleaned_data)
    return render(request, "history/wallet.html", context)
