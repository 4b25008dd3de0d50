"""An account's lines with the balance after each. A page costs the same however long the statement is."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db import connection

from ledger.models import Posting, Transfer

PAGE_SIZE = 50
LAST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Entry:
    id: int  # the transfer's
    change: int  # negative when chips left
    balance: int
    memo: str
    posting_id: int
    kind: str
    reason: str
    reference: str
    created_at: datetime

    @property
    def kind_label(self) -> str:
        return str(Posting.Kind(self.kind).label)


@dataclass(frozen=True, slots=True)
class Page:
    entries: list[Entry]  # newest first
    older: int | None  # the `before` of the next page, if there is one
    newer: int | None  # the `after` of the previous page, if there is one


def page(
    account_id: int, *, before: int | None = None, after: int | None = None, size: int = PAGE_SIZE
) -> Page:
    """The newest lines, or those next below the id `before`, or next above `after` (0: the oldest)."""
    if after is not None:
        ids = _ids(account_id, after, size + 1, rising=True)
        has_newer, ids = len(ids) > size, ids[:size][::-1]
        has_older = bool(ids and _ids(account_id, ids[-1], 1, rising=False))
    else:
        ids = _ids(account_id, LAST_ID if before is None else before, size + 1, rising=False)
        has_older, ids = len(ids) > size, ids[:size]
        has_newer = bool(ids and before is not None and _ids(account_id, ids[0], 1, rising=True))
    return Page(_entries(account_id, ids), ids[-1] if has_older else None, ids[0] if has_newer else None)


def all_entries(
    account_id: int, *, between: tuple[datetime, datetime] | None = None, batch: int = 1000
) -> Iterator[Entry]:
    """Every line, oldest first, a batch at a time."""
    after = 0
    while ids := _ids(account_id, after, batch, rising=True):
        yield from reversed(_entries(account_id, ids, between))
        after = ids[-1]


def of_reference(account_id: int, reference: str) -> list[Entry]:
    """The account's lines in the postings with this reference, oldest first."""
    sides = Transfer.objects.filter(posting__reference=reference).values_list("pk", "source", "target")
    return _entries(account_id, [pk for pk, *accounts in sides if account_id in accounts])[::-1]


def _ids(account_id: int, bound: int, limit: int, *, rising: bool) -> list[int]:
    # One bounded index scan for each side: an OR would sort the account's whole history. Ordering by
    # both columns of the index keeps PostgreSQL from walking the primary key past others' transfers.
    compare, order = (">", "ASC") if rising else ("<", "DESC")
    sides = " UNION ALL ".join(
        f"SELECT id FROM (SELECT id FROM ledger_transfer WHERE {side} BETWEEN %s AND %s"
        f" AND ({side}, id) {compare} (%s, %s) ORDER BY {side} {order}, id {order} LIMIT %s) AS {side}s"
        for side in ("source_id", "target_id")
    )
    side = [account_id, account_id, account_id, max(0, min(bound, LAST_ID)), limit]
    with connection.cursor() as cursor:
        cursor.execute(f"{sides} ORDER BY id {order} LIMIT %s", [*side, *side, limit])
        return [row[0] for row in cursor.fetchall()]


def _entries(
    account_id: int, ids: list[int], between: tuple[datetime, datetime] | None = None
) -> list[Entry]:
    transfers = Transfer.objects.filter(pk__in=ids).order_by("-id")
    if between:
        transfers = transfers.filter(posting__created_at__range=between)
    rows = transfers.values_list(
        *("pk", "target", "amount", "source_balance", "target_balance"),
        *("memo", "posting", "posting__kind", "posting__reason", "posting__reference", "posting__created_at"),
    )
    return [
        Entry(pk, amount, target_balance, *rest)
        if target == account_id
        else Entry(pk, -amount, source_balance, *rest)
        for pk, target, amount, source_balance, target_balance, *rest in rows
    ]
