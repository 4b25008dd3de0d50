"""Granting and deducting. Chips go between the mint and wallets, never to or from a held wager."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.actions import fair_play
from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
from games.models import Participant, Seat
from games.refusals import Refusal
from games.store import seats
from ledger import postings
from ledger.accounts import MINT
from ledger.errors import InsufficientFunds
from ledger.models import Account, Posting

LARGE_GRANT = 10_000_000  # for all its players together


class Change(NamedTuple):
    """What a posting would do to one wallet."""

    player: User
    balance: int
    change: int
    held: int

    @property
    def after(self) -> int:
        return self.balance + self.change


def preview(changes: Mapping[int, int]) -> list[Change]:
    """`changes` is by account id. Accounts that are not wallets are left out."""
    wallets = (
        Account.objects.filter(pk__in=changes).select_related("owner").order_by("owner__search_name", "pk")
    )
    held = Participant.objects.held_wagers([wallet.owner_id for wallet in wallets if wallet.owner_id])
    return [Change(w.owner, w.balance, changes[w.pk], held.get(w.owner.pk, 0)) for w in wallets if w.owner]


def fingerprint(previewed: object) -> str:
    return hashlib.sha256(repr(previewed).encode()).hexdigest()


def obstacle(actor: User, change: Change) -> Refusal | None:
    """Why this member of staff cannot make that change."""
    if fair_play.is_own_wallet(actor, change.player):
        return fair_play.own_wallet(actor)
    if change.player.is_closed and change.change > 0:
        return _closed([change.player])
    return shortfall(change) if change.after < 0 else None


def shortfall(change: Change) -> Refusal:
    figures = {"name": change.player.office_name, "balance": change.balance, "needed": -change.change}
    if change.held:
        message = _(
            "%(name)s has %(balance)s chips in the wallet, so %(needed)s cannot be taken."
            " Another %(held)s are held as a wager and are never touched."
        )
        return Refusal("insufficient_funds", message, held=change.held, **figures)
    message = _("%(name)s has %(balance)s chips in the wallet, so %(needed)s cannot be taken.")
    return Refusal("insufficient_funds", message, **figures)


def check_players(actor: User, players: Sequence[User]) -> None:
    if guests := [player.name for player in players if player.is_guest]:
        message = _("A guest holds no chips until they add a password: %(names)s")
        raise Refusal("guest", message, names=", ".join(guests[:20]))
    if closed := [player for player in players if player.is_closed]:
        raise _closed(closed)
    if any(fair_play.is_own_wallet(actor, player) for player in players):
        raise fair_play.own_wallet(actor)


def _closed(players: Sequence[User]) -> Refusal:
    names = ", ".join(player.office_name for player in players[:20])
    return Refusal("closed", _("The wallet of a closed account is closed too: %(names)s"), names=names)


def grant(asked: StaffRequest, players: Sequence[User], amount: int) -> StaffAction:
    """The same amount to each, in one posting."""
    lines = [postings.Line(MINT, player.wallet.pk, amount) for player in players]
    return _post(asked, Action.GRANT, Posting.Kind.GRANT, players, lines)


def deduct(asked: StaffRequest, players: Sequence[User], amount: int) -> StaffAction:
    """The same amount from each, or nothing if one of them lacks it."""
    lines = [postings.Line(player.wallet.pk, MINT, amount) for player in players]
    return _post(asked, Action.DEDUCT, Posting.Kind.DEDUCTION, players, lines)


def _post(
    asked: StaffRequest, action: Action, kind: str, players: Sequence[User], lines: list[postings.Line]
) -> StaffAction:
    with logged(asked, action, details={"amount": lines[0].amount}) as entry:
        # Under the lock, so that an account that is being closed is not paid.
        check_players(asked.actor, User.objects.lock_all(player.pk for player in players))
        key = f"{kind}:{asked.token}"
        try:
            entry.posting = postings.post(key, kind, lines, actor_id=asked.actor.pk, reason=asked.reason)
        except InsufficientFunds as error:
            raise shortfall(preview({error.account_id: -error.needed})[0]) from None
        note_players(entry, players)
    return entry


def note_players(entry: StaffAction, players: Sequence[User]) -> None:
    if len(players) == 1:
        entry.player = players[0]
    else:
        entry.details["players"] = len(players)
    for user_id in Seat.objects.filter(user__in=players).values_list("user_id", flat=True):
        seats.refresh_player(user_id)
