"""A user has one password-reset link at a time, whether it was mailed or handed out by staff.

Each link is signed with the user's `reset_link_number`, so raising the number ends all earlier ones.
"""

from datetime import datetime, timedelta

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User


def start(user: User) -> None:
    """Call it before signing a new link."""
    _renumber(user, timezone.now())


def withdraw(user: User) -> None:
    _renumber(user, None)


@transaction.atomic
def _renumber(user: User, issued_at: datetime | None) -> None:
    row = User.objects.filter(pk=user.pk)
    row.update(reset_link_number=F("reset_link_number") + 1, reset_link_issued_at=issued_at)
    user.refresh_from_db(fields=["reset_link_number", "reset_link_issued_at"])


def live_until(user: User) -> datetime | None:
    """When the user's link expires, if there is one. Signing in ends a link too."""
    issued = user.reset_link_issued_at
    if issued is None or (user.last_login and user.last_login > issued):
        return None
    expiry = issued + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return expiry if expiry > timezone.now() else None


def mark(user: User) -> str:
    """For a link's signature. Empty until the first link or ban, as in links from release 1.0."""
    return f"|{user.reset_link_number}|{user.times_banned}" if user.reset_link_number else ""


class MailTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{mark(user)}"
