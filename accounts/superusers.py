"""The site always keeps a superuser who can use the back office."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User


class LastSuperuser(Exception):
    message = _("This is the last superuser. Make another one first.")


def check_not_last(user: User) -> None:
    """Call it in the transaction that demotes, suspends, bans or closes the user, before their row's lock."""
    superusers = User.objects.filter(is_superuser=True, is_active=True, is_suspended=False)
    if superusers.filter(pk=user.pk).exists():
        # All are locked, in one order: of two who remove each other, the second finds only one left.
        left = superusers.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
        if list(left) == [user.pk]:
            raise LastSuperuser
