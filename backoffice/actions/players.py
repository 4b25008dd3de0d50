"""A player's name, roles and second factor, and the checks that all actions on a player share."""

from collections.abc import Collection

from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts import names, players, reserved_names, superusers
from accounts.adapter import name_taken
from accounts.models import User
from backoffice import roles
from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
from games.refusals import Refusal
from games.store import seats


def locked(player: User) -> User:
    """The player as they are now, held until the action commits."""
    player = User.objects.lock(player.pk)
    if player.is_closed:
        raise Refusal("closed", _("This account is closed."))
    return player


def check_rank(actor: User, player: User) -> None:
    if (player.is_staff or player.is_superuser) and not actor.is_superuser:
        raise Refusal("staff", _("Only a superuser can do that to a member of staff."))


def check_not_last_superuser(player: User) -> None:
    try:
        superusers.check_not_last(player)
    except superusers.LastSuperuser as error:
        raise Refusal("last_superuser", error.message) from None


def set_roles(asked: StaffRequest, player: User, chosen: Collection[str]) -> StaffAction:
    """`chosen` is all that they have afterwards, `roles.SUPERUSER` included. With none they are a player."""
    with logged(asked, Action.SET_ROLES, player=player, details={"roles": sorted(chosen)}) as entry:
        is_superuser = roles.SUPERUSER in chosen
        if not is_superuser:
            check_not_last_superuser(player)
        player = locked(player)
        if player.is_guest:
            raise Refusal("guest", _("A guest cannot have a role. They must add a password first."))
        if player.is_bot:
            raise Refusal("bot_account", _("A bot account cannot have a role."))
        if (is_superuser or player.is_superuser) and not asked.actor.is_superuser:
            raise Refusal("staff", _("Only a superuser can do that to a member of staff."))
        if set(roles.of(player)) == set(chosen) and player.is_staff == bool(chosen):
            raise Refusal("no_change", _("Those are their roles already."))
        if player.is_superuser and not is_superuser:
            entry.details["demoted"] = True
        player.groups.set(Group.objects.filter(name__in=chosen))
        player.is_staff, player.is_superuser = bool(chosen), is_superuser
        player.save(update_fields=["is_staff", "is_superuser"])
    return entry


def reset_two_factor(asked: StaffRequest, player: User) -> StaffAction:
    with logged(asked, Action.RESET_TWO_FACTOR, player=player) as entry:
        check_rank(asked.actor, locked(player))
        if player == asked.actor:  # That page asks for the password, and this one does not.
            raise Refusal("self", _("Turn off your own under “Two-factor sign-in”."))
        if not players.reset_two_factor(player):
            raise Refusal("no_change", _("This account does not use two-factor sign-in."))
    return entry


def rename(asked: StaffRequest, player: User, name: str) -> StaffAction:
    """Only staff can be given a reserved name."""
    with logged(asked, Action.RENAME, player=player) as entry:
        player = locked(player)
        check_rank(asked.actor, player)
        old_name = player.username
        if names.tidy(name) == old_name:
            raise Refusal("no_change", _("That is their name already."))
        try:
            _set_name(player, name)
        except ValidationError as error:
            raise Refusal("bad_name", " ".join(error.messages)) from None
        entry.details["names"] = [old_name, player.username]
        entry.search_text += " " + names.searchable(f"{old_name} {name}")
        seats.refresh_player(player.pk, old_name)
    return entry


def _set_name(player: User, name: str) -> None:
    names.validate(name)
    if not player.is_staff:
        reserved_names.validate(name)
    if User.objects.named(name).exclude(pk=player.pk).exists():
        raise name_taken()
    player.username = name
    try:
        with transaction.atomic():
            player.save(update_fields=["username"])
    except IntegrityError:  # Somebody signed up with it meanwhile.
        raise name_taken() from None


def forget_names(user: User, **signal: object) -> None:
    """Closing an account removes its name, so its earlier names leave the log too."""
    for entry in StaffAction.objects.filter(player=user, action=Action.RENAME):
        entry.details, entry.search_text = {}, names.searchable(entry.reason)
        entry.save(update_fields=["details", "search_text"])
