"""Opening, changing and closing an account."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from ledger.accounts import MINT, open_wallet
from ledger.models import Posting
from ledger.postings import Line, post


def create_player(username: str, password: str | None) -> User:
    """A new user with a wallet and welcome chips."""
    return User.objects.create_user(username, password=password)


def welcome(user: User) -> None:
    """Open the user's wallet and grant the welcome chips. A second call does nothing."""
    wallet = open_wallet(user.pk)
    if settings.WELCOME_CHIPS > 0:
        post(f"welcome:{user.pk}", Posting.Kind.WELCOME, [Line(MINT, wallet, settings.WELCOME_CHIPS)])


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Replace the user's address, or remove it. Reset links sent to the old one stop working."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = email.lower()
    user.save(update_fields=["email"])


@transaction.atomic
def close_account(user: User) -> None:
    """Remove all that names or admits the person. The row stays, so the books and others' hands are whole."""
    EmailAddress.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    user.groups.clear()
    user.user_permissions.clear()
    # No chosen name has a "#", so this one is free.
    user.username = f"#{user.pk}"
    user.email = ""
    user.set_unusable_password()
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = None
    user.closed_at = user.closed_at or timezone.now()
    user.save()
