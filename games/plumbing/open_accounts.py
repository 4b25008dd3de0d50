"""Keeping an account from being closed while something is stored for it.

Closing takes the same lock. So it either waits, and then removes what was stored, or came first, and the
request that still carries the open account is refused here. For seats, see `account_closing.close_account`.
"""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.refusals import Refusal


def lock(user_id: int, *others: int) -> User:
    """The user as they are now, held until the transaction ends. `others` are named by what is stored."""
    users = {user.pk: user for user in User.objects.lock_all([user_id, *others])}
    if users[user_id].is_closed:
        raise Refusal("signed_out", _("Your account is closed."))
    if any(users[other].is_closed for other in others):
        raise Refusal("closed", _("This account is closed."))
    return users[user_id]
