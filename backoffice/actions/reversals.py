"""Reversing a posting for every wallet that allows it. The others can be reversed later."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.actions import chips
from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
from games.refusals import Refusal
from ledger import postings
from ledger.accounts import lock_balances
from ledger.models import Posting


class Plan(NamedTuple):
    """What a reversal would do now."""

    changes: list[chips.Change]
    left_out: list[tuple[chips.Change, Refusal]]
    refusal: Refusal | None = None  # if it can do nothing

    @property
    def confirmation(self) -> str:
        return chips.fingerprint([(change.player.pk, change.change) for change in self.changes])


def plan(actor: User, posting: Posting) -> Plan:
    if posting.kind not in postings.REVERSIBLE_KINDS:
        message = _("Only welcome chips, relief chips, grants and deductions can be reversed.")
        return Plan([], [], Refusal("not_reversible", message))
    changes, left_out = [], []
    for change in outstanding(posting):
        if obstacle := chips.obstacle(actor, change):
            left_out.append((change, obstacle))
        else:
            changes.append(change)
    if changes:
        return Plan(changes, left_out)
    if len(left_out) == 1:
        return Plan([], [], left_out[0][1])
    if left_out:
        return Plan([], left_out, Refusal("nobody", _("It cannot be reversed for any of these players now.")))
    return Plan([], [], Refusal("already_reversed", _("This posting has already been reversed.")))


def outstanding(posting: Posting) -> list[chips.Change]:
    """What it would take to undo all that no reversal has undone yet."""
    return chips.preview(_undoing(posting))


def reverse(asked: StaffRequest, posting: Posting, confirmation: str | None = None) -> StaffAction:
    """`confirmation` is that of the plan that was shown. If another holds by now, nothing moves."""
    with logged(asked, Action.REVERSE) as entry:
        if posting.kind in postings.REVERSIBLE_KINDS:
            accounts = list(_undoing(posting))
            User.objects.lock_all(User.objects.filter(wallet__in=accounts).values_list("pk", flat=True))
            lock_balances(accounts)
        now = plan(asked.actor, posting)
        if now.refusal:
            raise now.refusal
        if confirmation not in (None, now.confirmation):
            raise Refusal("changed", _("The wallets have changed meanwhile. Look at the list again."))
        left_out = [change.player for change, _obstacle in now.left_out]
        entry.posting = postings.reverse(
            posting,
            actor_id=asked.actor.pk,
            reason=asked.reason,
            leave_out={player.wallet.pk for player in left_out},
        )
        if left_out:
            entry.details["left_out"] = [player.pk for player in left_out]
        chips.note_players(entry, [change.player for change in now.changes])
    return entry


def _undoing(posting: Posting) -> Counter[int]:
    changes: Counter[int] = Counter()
    for line in postings.undoing(posting):
        changes[line.source] -= line.amount
        changes[line.target] += line.amount
    return changes
