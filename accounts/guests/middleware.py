"""What every page does for a guest."""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import guest_accounts
from accounts.guests.views import with_next
from accounts.models import User

# Every other page of allauth's, also one that an upgrade adds, leads a guest to adding a password.
# A reset can only be for another account, since a guest has no address and is issued no link.
OPEN_TO_GUESTS = ("account_logout", "account_reset_password")
ACCOUNT_VIEWS = ("allauth.", "accounts.views", "accounts.tokens.")


class Guests(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if not view.__module__.startswith(ACCOUNT_VIEWS) or route.startswith(OPEN_TO_GUESTS):
            return None
        if not getattr(request.user, "is_guest", False):
            return None
        destination = get_next_redirect_url(request)
        if route == "account_login":  # The sign-out page says what the guest would lose.
            return HttpResponseRedirect(with_next("account_logout", with_next(route, destination)))
        if route == "admin:logout":
            return HttpResponseRedirect(with_next("account_logout", destination))
        return HttpResponseRedirect(with_next("account_keep", destination))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        session = request.session
        signed_in = session.accessed and response.status_code < 500 and auth.SESSION_KEY in session
        if signed_in and isinstance(request.user, User):
            guest_accounts.note_seen([request.user])
        return response
