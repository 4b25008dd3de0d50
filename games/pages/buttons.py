"""What the lobby's buttons have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.refusals import Refusal

INTENT = "intent"  # a key in the session: the page whose button was tapped


def button_action(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the signed-in player to the view, and shows a refusal in the lobby.

    A guest who is refused a table for chips is asked for a password instead, and then seated.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            # Not back to this address, which takes only a POST.
            return redirect_to_login(reverse("lobby"))
        try:
            return view(request, request.user, **arguments)
        except Refusal as refusal:
            if refusal.code == "guests_cannot" and "code" in arguments:
                messages.info(request, refusal.message)
                consent = {"leave": 1} if may_leave(request) else None
                join = reverse("table_join", args=[arguments["code"]], query=consent)
                return detour(request, "account_keep", join)
            messages.error(request, refusal.message)
            return redirect("lobby")

    return wrapper


def may_leave(request: HttpRequest) -> bool:
    """Whether the button was "Change tables". After a detour, the address carries that consent."""
    return "leave" in request.POST or "leave" in request.GET


def detour(request: HttpRequest, route: str, destination: str) -> HttpResponse:
    """To a form that must come first. A tap is remembered, for `destination` to carry out afterwards."""
    if request.method == "POST":
        request.session[INTENT] = destination
    return redirect_to_login(destination, reverse(route))


def take_tap(request: HttpRequest) -> bool:
    """Only a tap made here lets a page send its form by itself: a link from elsewhere seats nobody."""
    return bool(request.session.pop(INTENT, None) == request.get_full_path())
