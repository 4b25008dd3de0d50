"""What the lobby's buttons have in common."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.refusals import Refusal


def button_action(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the signed-in player to the view, and shows a refusal in the lobby."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: str) -> HttpResponse:
        if not request.user.is_authenticated:
            # Not back to this address, which takes only a POST.
            return redirect_to_login(reverse("lobby"))
        try:
            return view(request, request.user, **arguments)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("lobby")

    return wrapper
