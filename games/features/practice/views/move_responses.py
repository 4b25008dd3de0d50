"""What the views of every practice table share."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext

from accounts.post_only import post_only
from games.features.practice.practice_states import Seating
from games.pages.hand_refusals import as_json
from games.refusals import Refusal


def seating_of(request: HttpRequest, seat: int, level: str) -> Seating:
    if not request.user.is_authenticated:
        return Seating(seat, gettext("Newcomer"), level)
    return Seating(seat, request.user.name, level, avatar=request.user.avatar)


def answers_moves(view: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    """A POST that is limited for each player and answered in JSON, a refusal too."""

    @post_only
    @wraps(view)
    def answer(request: HttpRequest, **route: object) -> HttpResponse:
        player = request.user.pk or request.META.get("CSRF_COOKIE")  # A visitor is known by their browser.
        try:
            if not ratelimit.consume(request, action="practice", key=str(player)):
                raise Refusal("rate_limited")
            return JsonResponse(view(request, **route))
        except Refusal as refusal:
            return as_json(refusal, HTTPStatus.BAD_REQUEST)

    return answer
