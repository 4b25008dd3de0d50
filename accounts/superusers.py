"""The site always keeps a superuser who can sign in."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User


class LastSuperuser(Exception):
    message = _("This is the last superuser. Make another one first.")


def check_not_last(user: User) -> None:
    """Call it in the transaction that demotes, bans or closes the user, before locking their row."""
    superusers = User.objects.filter(is_superuser=True, is_active=True)
    if superusers.filter(pk=user.pk).exists():
        # All are locked, in one order: of two who remove each other, the second finds only one left.
        left = superusers.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
        if list(left) == [user.pk]:
            raise LastSuperuser
