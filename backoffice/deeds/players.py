"""Sanctions, chat reports and roles."""

from collections.abc import Collection

from django.contrib.auth.models import Group
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.deeds.record import Order, recorded
from backoffice.models import Action, Deed
from games.models import ChatReport
from games.services import operating
from games.services.errors import Refusal

# The field that each sets, and to what.
SANCTIONS = {
    Action.SUSPEND: ("is_suspended", True),
    Action.UNSUSPEND: ("is_suspended", False),
    Action.BAN: ("is_active", False),
    Action.UNBAN: ("is_active", True),
    Action.MUTE: ("is_muted", True),
    Action.UNMUTE: ("is_muted", False),
}


def locked(player: User) -> User:
    """The player as they are now, held until the deed commits."""
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.is_closed:
        raise Refusal("closed", _("This account is closed."))
    return player


def sanction(order: Order, player: User, action: Action) -> Deed:
    """Impose or lift one. A suspended or banned player leaves their table; their hand still settles."""
    with recorded(order, action, player=player) as deed:
        if not _apply(order, player, action):
            raise Refusal("no_change", _("Somebody has already done that."))
    return deed


def _apply(order: Order, player: User, action: Action) -> bool:
    player = locked(player)
    if (player.is_staff or player.is_superuser) and not order.actor.is_superuser:
        raise Refusal("staff", _("Only a superuser can do that to a member of staff."))
    if action == Action.BAN and player == order.actor:
        raise Refusal("self", _("You cannot ban yourself."))
    field, value = SANCTIONS[action]
    if getattr(player, field) == value:
        return False
    setattr(player, field, value)
    player.save(update_fields=[field])
    if action in (Action.SUSPEND, Action.BAN):
        operating.eject_player(player.pk, reason=order.reason)
    operating.refresh_player(player.pk)
    return True


def resolve_report(order: Order, report: ChatReport, *, mute: bool) -> Deed:
    """Closes every report of the same message."""
    message = report.message
    action = Action.UPHOLD_REPORT if mute else Action.DISMISS_REPORT
    with recorded(order, action, player=message.user, table_id=message.table_id) as deed:
        if not message.reports.filter(resolved_at=None).update(resolved_at=timezone.now()):
            raise Refusal("no_change", _("Somebody has already done that."))
        if mute:
            _apply(order, message.user, Action.MUTE)
    return deed


def set_roles(order: Order, player: User, names: Collection[str]) -> Deed:
    """With no role, and unless a superuser, they are a plain player again."""
    with recorded(order, Action.SET_ROLES, player=player, details={"roles": sorted(names)}) as deed:
        player = locked(player)
        player.groups.set(Group.objects.filter(name__in=names))
        player.is_staff = bool(names) or player.is_superuser
        player.save(update_fields=["is_staff"])
    return deed
