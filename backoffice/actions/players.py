"""Sanctions, chat reports and roles."""

from collections.abc import Collection

from django.contrib.auth.models import Group
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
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
    """The player as they are now, held until the action commits."""
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.is_closed:
        raise Refusal("closed", _("This account is closed."))
    return player


def sanction(asked: StaffRequest, player: User, action: Action) -> StaffAction:
    """Impose or lift one. A suspended or banned player leaves their table; their hand still settles."""
    with logged(asked, action, player=player) as entry:
        if not _apply(asked, player, action):
            raise Refusal("no_change", _("Somebody has already done that."))
    return entry


def _apply(asked: StaffRequest, player: User, action: Action) -> bool:
    player = locked(player)
    if (player.is_staff or player.is_superuser) and not asked.actor.is_superuser:
        raise Refusal("staff", _("Only a superuser can do that to a member of staff."))
    if action == Action.BAN and player == asked.actor:
        raise Refusal("self", _("You cannot ban yourself."))
    field, value = SANCTIONS[action]
    if getattr(player, field) == value:
        return False
    setattr(player, field, value)
    player.save(update_fields=[field])
    if action in (Action.SUSPEND, Action.BAN):
        operating.eject_player(player.pk, reason=asked.reason)
    operating.refresh_player(player.pk)
    return True


def resolve_report(asked: StaffRequest, report: ChatReport, *, mute: bool) -> StaffAction:
    """Closes every report of the same message."""
    message = report.message
    action = Action.UPHOLD_REPORT if mute else Action.DISMISS_REPORT
    with logged(asked, action, player=message.user, table_id=message.table_id) as entry:
        if not message.reports.filter(resolved_at=None).update(resolved_at=timezone.now()):
            raise Refusal("no_change", _("Somebody has already done that."))
        if mute:
            _apply(asked, message.user, Action.MUTE)
    return entry


def set_roles(asked: StaffRequest, player: User, names: Collection[str]) -> StaffAction:
    """With no role, and unless a superuser, they are a plain player again."""
    with logged(asked, Action.SET_ROLES, player=player, details={"roles": sorted(names)}) as entry:
        player = locked(player)
        player.groups.set(Group.objects.filter(name__in=names))
        player.is_staff = bool(names) or player.is_superuser
        player.save(update_fields=["is_staff"])
    return entry
