"""The invitation code. A link may bring it, but only a sent form checks it, so every guess is counted."""

from urllib.parse import quote, unquote

from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.own_site.models import SiteSettings

NAME = "invite"  # of the link's parameter, the form's field and the cookie
SHORTEST, LONGEST = 6, 120
COOKIE_SECONDS = 30 * 24 * 60 * 60


def folded(code: str) -> str:
    """Letter case, diacritics and spaces do not count."""
    return "".join(names.searchable(code).split())


class CodeField(forms.CharField):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(
            label=_("Invitation code"),
            help_text=_("This site is by invitation. Ask whoever invited you for the code."),
            initial=_from_link(request) or unquote(request.COOKIES.get(NAME, "")),
            max_length=LONGEST,
            error_messages={"required": _("You need the invitation code to join.")},
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
        )
        self.request = request

    def validate(self, value: str) -> None:
        super().validate(value)
        # Only wrong codes are counted, but past the limit the right one must not stand out.
        if not ratelimit.consume(self.request, action="invitation_code", dry_run=True):
            message = _("There were too many wrong codes. Wait ten minutes and try again.")
            raise forms.ValidationError(message, "too_many_codes")
        if not constant_time_compare(folded(value), folded(SiteSettings.of(self.request).invitation_code)):
            ratelimit.consume(self.request, action="invitation_code")
            raise forms.ValidationError(
                _("That is not the invitation code. It may have changed."), "wrong_code"
            )
        vars(self.request)["accepted_code"] = value[:LONGEST]


def ask_in(form: forms.BaseForm, request: HttpRequest) -> None:
    """Every form that makes a guest or a player calls this."""
    if SiteSettings.of(request).needs_code:
        form.fields[NAME] = CodeField(request)


def _from_link(request: HttpRequest) -> str:
    return request.GET.get(NAME, "")[:LONGEST]


class RememberCode(MiddlewareMixin):
    """Fills in later forms: the one that a link leads to, and the one where a guest adds a password."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if code := vars(request).get("accepted_code") or _from_link(request):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                NAME, quote(code), COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
        return response
