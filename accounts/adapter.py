from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import links, names, players, reserved_names, slow_requests, stale_pages, tones
from accounts.models import User
from accounts.own_site.models import SiteSettings
from accounts.passwords import reset_links

BAN_REASON = "ban_reason"  # a key in the session

_mails = slow_requests.SlowRequests(most_each=4, most=16)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _(
            "The name or the password is not correct. Accents count in both: “Hoa” is not “Hòa”."
        )
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate(username)
        reserved_names.validate(username)
        if not shallow and User.objects.named(username).exists():
            raise name_taken()
        return names.tidy(username)

    def clean_password(self, password: str, user: User | None = None) -> str:
        # Judged as it is stored: decomposed, three letters could pass for eight.
        super().clean_password(tones.on_second_letter(password), user)
        return password

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        players.save_password(user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        """allauth would show the empty form again, as if the change had failed."""
        return reverse("my_account")

    def login(self, request: HttpRequest, user: User) -> None:
        _spare_guest(request)
        super().login(request, user)

    def logout(self, request: HttpRequest) -> None:
        _spare_guest(request)
        super().logout(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        SiteSettings.of(self.request)  # They are read now, so that no connection waits for the mail server.
        with _mails.counting(self.request):
            super().send_mail(template_prefix, email, context)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        super().send_password_reset_mail(user, email, context)
        reset_links.put_in_force(user)

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_id, _dash, token = key.partition("-")
        return links.absolute(self.request, reverse("account_reset_password_from_key", args=[user_id, token]))

    def format_email_subject(self, subject: str) -> str:
        # In a header "=?" would open an encoded word, which mail programs decode.
        name = SiteSettings.of(self.request).short_name.replace("=?", "= ?")
        return f"[{name}] {subject}"

    def respond_user_inactive(self, request: HttpRequest, user: User) -> Any:
        """allauth comes here only after the right password."""
        request.session[BAN_REASON] = user.ban_reason
        return super().respond_user_inactive(request, user)

    def is_safe_url(self, url: str) -> bool:
        """Whether to follow a `next`."""
        return super().is_safe_url(url) and stale_pages.is_destination(url)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's key has the Host header and the name as typed, so each new one would bring new tries.
        allauth has no public hook for the key. A test fails once allauth no longer has this fault.

        Wrong guesses count against one password, so a new one lifts the lock, whichever way it was set.
        """
        name = credentials.get("username", "")
        passwords = User.objects.named(name).order_by("pk").values_list("password", flat=True)
        return ":".join(["name", names.key(name), *passwords])  # allauth stores only its digest.


def _spare_guest(request: HttpRequest) -> None:
    """A guest's session is their only way in. Whatever in allauth would end it leads to the warning."""
    if getattr(request.user, "is_guest", False):
        raise ImmediateHttpResponse(HttpResponseRedirect(reverse("account_logout")))


def name_taken() -> ValidationError:
    return ValidationError(_("That name is taken. Please choose another."), "username_taken")
