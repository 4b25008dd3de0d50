"""A password-reset link that a moderator hands to a player who has no e-mail.

Whoever holds it can become that player, so it never works for staff, nor while the player holds cards.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.models import User
from accounts.passwords import reset_links
from backoffice import roles
from backoffice.actions.log import StaffRequest, logged
from backoffice.actions.players import check_rank, locked
from backoffice.models import Action, StaffAction
from games.models import Participant
from games.plumbing import database
from games.refusals import Refusal

SALT = "backoffice.reset_links"


def issue(asked: StaffRequest, player: User) -> StaffAction:
    with logged(asked, Action.RESET_LINK, player=player) as entry:
        player = locked(player)
        if player.is_staff or player.is_superuser:
            raise Refusal("staff", _("A member of staff cannot be given a reset link."))
        if player.is_guest:
            raise Refusal(
                "guest", _("A guest has no password to reset. They can add one on their own device.")
            )
        if not player.is_active:
            raise Refusal("banned", _("This player is banned. Lift the ban first."))
        reset_links.draft(player, entry.created_at)  # `works_until` finds the entry by this time.
        reset_links.put_in_force(player)
        entry.details["state"] = _state(player)
    return entry


def withdraw(asked: StaffRequest, player: User) -> StaffAction:
    """Ends the player's link, whether it came from staff or by mail."""
    with logged(asked, Action.WITHDRAW_LINK, player=player) as entry:
        check_rank(asked.actor, locked(player))
        reset_links.withdraw(player)
    return entry


def is_live(entry: StaffAction) -> bool:
    """A ban or new roles of the issuer or the player end it for good, as does the issuer's suspension."""
    if entry.player is None or entry.actor is None:
        return False
    endings = Q(player__in=[entry.player, entry.actor], action__in=[Action.BAN, Action.SET_ROLES])
    endings |= Q(player=entry.actor, action=Action.SUSPEND)
    return (
        constant_time_compare(entry.details["state"], _state(entry.player))
        and timezone.now() - entry.created_at <= timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
        and roles.may(entry.actor, roles.PLAYERS)
        and not StaffAction.objects.filter(endings, pk__gt=entry.pk).exists()
    )


def works_until(player: User) -> datetime | None:
    """When the player's link expires, if they have one that works. One from staff has more ways to end."""
    until, issued_at = reset_links.live_until(player), player.reset_link_issued_at
    if not (until and issued_at):
        return None
    entry = StaffAction.objects.filter(player=player, action=Action.RESET_LINK, created_at=issued_at).first()
    return until if entry is None or is_live(entry) else None


def key_of(entry: StaffAction) -> str:
    return signing.Signer(salt=SALT).sign(str(entry.pk))


def player_of(key: str) -> User:
    """The player whose password this key may set now."""
    expired = Refusal("expired", _("This link has been used or has expired. Ask for a new one."))
    try:
        entry = StaffAction.objects.get(pk=signing.Signer(salt=SALT).unsign(key), action=Action.RESET_LINK)
    except (signing.BadSignature, StaffAction.DoesNotExist):
        raise expired from None
    player = entry.player
    if player is None or not is_live(entry):
        raise expired
    if Participant.objects.held_wagers([player.pk]):
        raise Refusal("hand_in_play", _("This account is in a hand. Open the link again when it ends."))
    return player


def redeem(key: str, password: str) -> None:
    player = player_of(key)
    player.set_password(password)  # Slow, so before the lock.
    with database.writing():
        locked(player)
        player_of(key)
        players.save_password(player)


def _state(player: User) -> str:
    """Changes with a new password, a sign-in, a role or another link, and so ends this one."""
    facts = (player.password, player.last_login, player.is_active, player.is_staff, player.is_superuser)
    return salted_hmac(
        SALT, "|".join(map(str, facts)) + reset_links.mark(player), algorithm="sha256"
    ).hexdigest()
