"""A user has one password-reset link at a time, whether it was mailed or handed out by staff.

Each link is signed with the user's `reset_link_number`, so a new number ends all earlier ones. It is drawn
at random: a count would later reach the number of a link that was signed but never put in force.
"""

import secrets
from datetime import datetime, timedelta

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.conf import settings
from django.utils import timezone

from accounts.models import User


def draft(user: User, at: datetime | None = None) -> None:
    """Call it before signing a new link. Nothing is stored, so the earlier link goes on working."""
    user.reset_link_number, user.reset_link_issued_at = _new_number(), at or timezone.now()


def put_in_force(user: User) -> None:
    """Ends the earlier link for the drafted one, unless that has itself been ended while it was mailed."""
    signed = {name: getattr(user, name) for name in ("password", "email", "last_login", "times_banned")}
    User.objects.filter(pk=user.pk, **signed).update(
        reset_link_number=user.reset_link_number, reset_link_issued_at=user.reset_link_issued_at
    )


def withdraw(user: User) -> None:
    user.reset_link_number, user.reset_link_issued_at = _new_number(), None
    User.objects.filter(pk=user.pk).update(
        reset_link_number=user.reset_link_number, reset_link_issued_at=None
    )


def _new_number() -> int:
    return 1 + secrets.randbelow(2**31 - 1)


def live_until(user: User) -> datetime | None:
    """When the user's link expires, if there is one. Signing in ends a link too."""
    issued = user.reset_link_issued_at
    if issued is None or not user.is_active or (user.last_login and user.last_login > issued):
        return None
    expiry = issued + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return expiry if expiry > timezone.now() else None


def mark(user: User) -> str:
    """For a link's signature."""
    return f"|{user.reset_link_number}|{user.times_banned}"


class MailTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{mark(user)}"
