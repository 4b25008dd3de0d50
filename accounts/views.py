"""allauth's pages, where this site needs them to differ."""

import logging
from http import HTTPStatus
from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import players, slow_requests
from accounts.adapter import BAN_REASON, name_taken
from accounts.forms import EmailForm
from accounts.guests import guest_accounts
from accounts.guests.views import stay_after_reset
from accounts.models import User

logger = logging.getLogger(__name__)


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Two requests for one name both passed the form's check; the database chose the other.
            if not User.objects.named(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", name_taken())
            return self.form_invalid(form)


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    def form_invalid(self, form: Any) -> Any:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


class LogoutView(allauth_views.LogoutView):  # type: ignore[misc]
    """A guest gets this form only on the page that says what they would lose."""

    def logout(self) -> None:
        user = self.request.user
        if user.is_authenticated and not user.is_guest:
            super().logout()
            return
        if user.is_authenticated:
            guest_accounts.sign_out(user, only_here="only_here" in self.request.POST)
            get_adapter().add_message(self.request, messages.SUCCESS, "account/messages/logged_out.txt")
        # This is also true of a banned player, whom allauth takes for a visitor.
        if auth.SESSION_KEY in self.request.session:
            auth.logout(self.request)


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_CONFIGURED:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        """A mail that fails does not count, so a player can still ask once the mail server is back."""
        mailbox = form.cleaned_data["email"].lower()
        if not ratelimit.consume(self.request, action="reset_mail", key=mailbox, dry_run=True):
            return ratelimit.respond_429(self.request)
        try:
            response = super().form_valid(form)
        except (OSError, slow_requests.TooMany, slow_requests.SiteBusy) as error:
            logger.error("A password reset could not be mailed: %s", str(error) or "too many are under way")
            form.add_error(None, _("The e-mail could not be sent. Please try again later."))
            return self.form_invalid(form)
        if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
            ratelimit.consume(self.request, action="reset_mail", key=mailbox)
        return response


class PasswordResetFromKeyView(allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """allauth calls this when another account's link is merely opened, which signs nobody out here."""

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(player=self.reset_user, **kwargs)

    def form_valid(self, form: Any) -> Any:
        user = self.request.user
        if getattr(user, "is_guest", False):
            form.save()
            return stay_after_reset(self.request, self.reset_user)
        if user.is_authenticated and user != self.reset_user:
            super().logout()  # Only a visitor is asked for a second factor.
        return super().form_valid(form)


@never_cache
def inactive_page(request: HttpRequest) -> HttpResponse:
    """A ban's reason is shown once: the next person at this browser has not given the password."""
    return render(request, "account/account_inactive.html", {"reason": request.session.pop(BAN_REASON, "")})


@sensitive_post_parameters("password")
@login_required
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def change_email(request: HttpRequest) -> HttpResponse:
    """One address, set without a confirming mail, because many sites have no mail to send it by."""
    user = cast(User, request.user)
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        players.set_email(user, form.cleaned_data["email"])
        messages.success(
            request,
            _("Your e-mail address is saved.") if user.email else _("Your e-mail address is removed."),
        )
        return redirect("account_email")
    return render(request, "accounts/email.html", {"form": form, "mail_configured": settings.MAIL_CONFIGURED})
