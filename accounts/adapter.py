from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names, reserved_names, tones
from accounts.models import User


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

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's key has the Host header and the name as typed, so each new one would bring new tries."""
        return f"name:{names.key(credentials.get('username', ''))}"


def name_taken() -> ValidationError:
    return ValidationError(_("That name is taken. Please choose another."), "username_taken")
