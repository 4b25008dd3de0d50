from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate(username)
        if not shallow and User.objects.named(username).exists():
            raise name_taken()
        return names.tidy(username)


def name_taken() -> ValidationError:
    return ValidationError(_("That name is taken. Please choose another."), "username_taken")
