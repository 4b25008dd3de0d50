"""Granting, deducting and reversing. Chips go between the mint and wallets, never to or from a held wager."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
from games.models import Participant, Seat
from games.refusals import Refusal
from games.store import seats
from ledger import postings
from ledger.accounts import MINT
from ledger.errors import InsufficientFunds, NotReversible
from ledger.models import Account, Posting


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
    wallets = Account.objects.filter(pk__in=changes).select_related("owner").order_by("owner__search_name")
    held = Participant.objects.held_wagers([wallet.owner_id for wallet in wallets if wallet.owner_id])
    return [Change(w.owner, w.balance, changes[w.pk], held.get(w.owner.pk, 0)) for w in wallets if w.owner]


def preview_reversal(posting: Posting) -> list[Change]:
    changes: Counter[int] = Counter()
    for transfer in posting.transfers.all():
        changes[transfer.source_id] += transfer.amount
        changes[transfer.target_id] -= transfer.amount
    return preview(changes)


def shortfall(change: Change) -> Refusal:
    figures = {"name": change.player.name, "balance": change.balance, "needed": -change.change}
    if change.held:
        message = _(
            "%(name)s has %(balance)s chips in the wallet, so %(needed)s cannot be taken."
            " Another %(held)s are held as a wager and are never touched."
        )
        return Refusal("insufficient_funds", message, held=change.held, **figures)
    message = _("%(name)s has %(balance)s chips in the wallet, so %(needed)s cannot be taken.")
    return Refusal("insufficient_funds", message, **figures)


def check_no_guests(players: Sequence[User]) -> None:
    if guests := [player.name for player in players if player.is_guest]:
        message = _("A guest holds no chips until they add a password: %(names)s")
        raise Refusal("guest", message, names=", ".join(guests[:20]))


def grant(asked: StaffRequest, players: Sequence[User], amount: int) -> StaffAction:
    """The same amount to each, in one posting."""
    lines = [postings.Line(MINT, player.wallet.pk, amount) for player in players]
    return _post(asked, Action.GRANT, Posting.Kind.GRANT, players, lines)


def deduct(asked: StaffRequest, players: Sequence[User], amount: int) -> StaffAction:
    """The same amount from each, or nothing if one of them lacks it."""
    lines = [postings.Line(player.wallet.pk, MINT, amount) for player in players]
    return _post(asked, Action.DEDUCT, Posting.Kind.DEDUCTION, players, lines)


def reverse(asked: StaffRequest, posting: Posting) -> StaffAction:
    with logged(asked, Action.REVERSE) as entry, _as_refusal():
        entry.posting = postings.reverse(posting, actor_id=asked.actor.pk, reason=asked.reason)
        if not entry.posting.created:
            raise Refusal("already_reversed", _("This posting has already been reversed."))
        _note_players(entry, [change.player for change in preview_reversal(posting)])
    return entry


def _post(
    asked: StaffRequest, action: Action, kind: str, players: Sequence[User], lines: list[postings.Line]
) -> StaffAction:
    check_no_guests(players)
    with logged(asked, action, details={"amount": lines[0].amount}) as entry, _as_refusal():
        key = f"{kind}:{asked.token}"
        entry.posting = postings.post(key, kind, lines, actor_id=asked.actor.pk, reason=asked.reason)
        _note_players(entry, players)
    return entry


def _note_players(entry: StaffAction, players: Sequence[User]) -> None:
    if len(players) == 1:
        entry.player = players[0]
    else:
        entry.details["players"] = len(players)
    for user_id in Seat.objects.filter(user__in=players).values_list("user_id", flat=True):
        seats.refresh_player(user_id)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except InsufficientFunds as error:
        raise shortfall(preview({error.account_id: -error.needed})[0]) from None
    except NotReversible:
        message = _("Only welcome chips, relief chips, grants and deductions can be reversed.")
        raise Refusal("not_reversible", message) from None
