"""The only code that moves chips. It runs twice a hand, so it is four plain SQL statements."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from ledger.accounts import MAY_GO_NEGATIVE, lock_balances
from ledger.errors import InsufficientFunds, LedgerError, NotReversible, UnknownAccount
from ledger.models import Posting, Transfer

__all__ = ["REVERSIBLE_KINDS", "InsufficientFunds", "Line", "NotReversible", "post", "reverse", "undoing"]

KINDS = frozenset(Posting.Kind.values)
# A hand's postings follow from its cards, and the audit replays them: they are not for undoing.
REVERSIBLE_KINDS = frozenset({"welcome", "relief", "grant", "deduction"})
# PostgreSQL takes 65,535 parameters a statement and SQLite 32,766; a line uses seven.
MAX_LINES = 4000


class Line(NamedTuple):
    source: int
    target: int
    amount: int
    memo: str = ""


def post(
    key: str,
    kind: str,
    lines: Iterable[Line],
    *,
    actor_id: int | None = None,
    reason: str = "",
    reference: str = "",
) -> Posting:
    """Make all the transfers or none, in the caller's transaction if there is one.

    A key that was used before moves nothing and returns the first posting, with `created` False.
    Only the balances after the last line must be covered, else `InsufficientFunds`.
    """
    posting = Posting(key=key, kind=kind, actor_id=actor_id, reason=reason, reference=reference)
    return _post(posting, list(lines))


def reverse(
    posting: Posting, *, actor_id: int | None, reason: str, leave_out: Collection[int] = ()
) -> Posting:
    """Undo a posting with one that names it, but not its lines with an account in `leave_out`.

    A later call undoes what was left out. When nothing is, it returns the last reversal.
    """
    if posting.kind not in REVERSIBLE_KINDS:
        raise NotReversible(f"A posting of kind {posting.kind} cannot be reversed.")
    earlier = _reversals(posting)
    lines = _undoing(posting, earlier)
    if earlier and not lines:
        return earlier[-1]
    lines = [line for line in lines if line.source not in leave_out and line.target not in leave_out]
    if leave_out and not lines:
        raise NotReversible("Every line that could be reversed is left out.")
    reversal = Posting(
        # Rivals that saw the same earlier reversals get the same key, so no line is undone twice.
        key=f"reversal:{posting.pk}" + (f":{len(earlier) + 1}" if earlier else ""),
        kind=Posting.Kind.REVERSAL,
        actor_id=actor_id,
        reason=reason,
        reverses=posting,
    )
    return _post(reversal, lines)


def undoing(posting: Posting) -> list[Line]:
    """The lines that would undo what is not yet reversed of a posting, last first."""
    return _undoing(posting, _reversals(posting))


def _reversals(posting: Posting) -> list[Posting]:
    return list(Posting.objects.filter(reverses=posting).order_by("pk"))


def _undoing(posting: Posting, reversals: list[Posting]) -> list[Line]:
    undone = set(Transfer.objects.filter(posting__in=reversals).values_list("source", "target"))
    mirrored = posting.transfers.order_by("-id").values_list("target", "source", "amount", "memo")
    return [Line(*line) for line in mirrored if line[:2] not in undone]


def _post(posting: Posting, lines: list[Line]) -> Posting:
    _check(posting, lines)
    changes: dict[int, int] = {}
    for source, target, amount, _ in lines:
        changes[source] = changes.get(source, 0) - amount
        changes[target] = changes.get(target, 0) + amount

    # A refusal is raised outside the block, before any write, so it needs no savepoint.
    with transaction.atomic(savepoint=False):
        balances = lock_balances(changes)
        refusal = _refusal(balances, changes)
        if refusal is None and _insert_posting(posting):
            if lines:
                _move_chips(posting.pk, lines, balances)
            return posting

    # A repeat is no error even if the chips have since been spent.
    first = Posting.objects.filter(key=posting.key).first()
    if first is None:
        raise refusal or LedgerError(f"Posting {posting.key} is not visible to this transaction.")
    return first


def _check(posting: Posting, lines: list[Line]) -> None:
    if not posting.key:
        raise ValueError("A posting needs a key.")
    if posting.kind not in KINDS:
        raise ValueError(f"No such kind of posting: {posting.kind!r}.")
    if len(lines) > MAX_LINES:
        raise ValueError(f"A posting takes at most {MAX_LINES} lines.")
    for line in lines:
        if type(line.amount) is not int or line.amount <= 0:
            raise ValueError(f"An amount is a whole number above zero: {line}.")
        if line.source == line.target:
            raise ValueError(f"A transfer needs two accounts: {line}.")


def _refusal(balances: dict[int, int], changes: dict[int, int]) -> LedgerError | None:
    for account, change in changes.items():
        if account not in balances:
            return UnknownAccount(f"No such account: {account}.")
        if balances[account] + change < 0 and account not in MAY_GO_NEGATIVE:
            return InsufficientFunds(account, balances[account], -change)
    return None


def _insert_posting(posting: Posting) -> bool:
    """False if the key is taken. On PostgreSQL this waits for a rival with the same key to end."""
    # Read under the locks, so that a statement's times run in the order of its lines.
    posting.created_at = timezone.now()
    with connection.cursor() as cursor:
        cursor.execute(
            'INSERT INTO ledger_posting ("key", kind, actor_id, reason, reference, reverses_id, created_at)'
            " VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING id",
            [
                posting.key,
                str(posting.kind),
                posting.actor_id,
                posting.reason,
                posting.reference,
                posting.reverses_id,
                connection.ops.adapt_datetimefield_value(posting.created_at),
            ],
        )
        row = cursor.fetchone()
    if row is None:
        return False
    posting.pk = row[0]
    posting.created = True
    posting._state.adding = False
    posting._state.db = connection.alias
    return True


def _move_chips(posting_id: int, lines: list[Line], balances: dict[int, int]) -> None:
    values: list[int | str] = []
    for source, target, amount, memo in lines:
        balances[source] -= amount
        balances[target] += amount
        values += (posting_id, source, target, amount, memo, balances[source], balances[target])
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO ledger_transfer"
            " (posting_id, source_id, target_id, amount, memo, source_balance, target_balance) VALUES "
            + ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(lines)),
            values,
        )
        cases = " ".join(["WHEN %s THEN %s"] * len(balances))
        marks = ", ".join(["%s"] * len(balances))
        cursor.execute(
            f"UPDATE ledger_account SET balance = CASE id {cases} END WHERE id IN ({marks})",
            [*(number for pair in balances.items() for number in pair), *balances],
        )
