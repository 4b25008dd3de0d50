"""Only a superuser may do what moves their own chips."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Participant
from games.refusals import Refusal


def is_own_wallet(actor: User, player: User) -> bool:
    return player == actor and not actor.is_superuser


def own_wallet(actor: User) -> Refusal:
    message = _("%(name)s is your own account. Ask another member of staff to move its chips.")
    return Refusal("self", message, name=actor.name)


def check_not_in_hand(actor: User, hand_id: str) -> None:
    """A void would give a loser their wager back."""
    _check_no_wager(actor, hand=hand_id)


def check_not_opponent(actor: User, player: User) -> None:
    """An opponent who is sent from the table times out, and pays."""
    if player != actor:
        _check_no_wager(actor, hand__players__user=player)


def _check_no_wager(actor: User, **hand: object) -> None:
    held = Participant.objects.filter(user=actor, wager__gt=0, chips=None, **hand)
    if not actor.is_superuser and held.exists():
        raise Refusal("self", _("Your own chips are at stake in this hand. Ask another member of staff."))
