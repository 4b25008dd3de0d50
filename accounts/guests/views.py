"""Coming in by name, and adding a password later."""

from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.amounts import format_amount
from accounts.guests import guest_accounts
from accounts.guests.forms import GuestForm, KeepForm
from accounts.models import User
from accounts.own_site.models import SiteSettings


def with_next(route: str, destination: str | None) -> str:
    return reverse(route, query={"next": destination} if destination else None)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def guest_page(request: HttpRequest) -> HttpResponse:
    destination, form = get_next_redirect_url(request), GuestForm(request)
    if request.user.is_authenticated or form.sign_in():
        return HttpResponseRedirect(destination or settings.LOGIN_REDIRECT_URL)
    if not SiteSettings.of(request).takes_guests:
        return HttpResponseRedirect(with_next("account_signup", destination))
    return render(request, "accounts/guest.html", {"form": form, "next": destination})


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password1")
@never_cache
def keep_page(request: HttpRequest) -> HttpResponse:
    user, destination = request.user, get_next_redirect_url(request)
    if not isinstance(user, User):
        return HttpResponseRedirect(with_next("account_signup", destination))
    if user.is_guest:
        form = KeepForm(request)
        if not form.is_valid():
            days = {"days": settings.SIGN_IN_DAYS, "fewer": guest_accounts.NEVER_PLAYED_DAYS}
            return render(request, "accounts/keep.html", {"form": form, "next": destination, **days})
        if guest_accounts.register(user, form.cleaned_data["password1"], form.cleaned_data.get("email", "")):
            messages.success(request, _registered(user, SiteSettings.of(request).welcome))
    return HttpResponseRedirect(destination or settings.LOGIN_REDIRECT_URL)


def stay_after_reset(request: HttpRequest, player: User) -> HttpResponse:
    """A password was reset in a guest's browser. Signing its owner in there would lose the guest."""
    text = _(
        "%(player)s has a new password. This browser is still signed in as the guest %(guest)s, "
        "so sign in with it elsewhere, or let %(guest)s add a password first."
    )
    messages.success(request, text % {"player": player.name, "guest": request.user})
    return HttpResponseRedirect(settings.LOGIN_REDIRECT_URL)


def _registered(user: User, welcome: int) -> str:
    text = _("The name %(name)s is yours to keep.") % {"name": user.name}
    if welcome:
        chips = format_amount(welcome)
        text += " " + _("%(chips)s chips are in your wallet. Good luck!") % {"chips": chips}
    return text
