"""Opening, finding and locking accounts."""

from collections.abc import Iterable

from django.db import connection, connections

from ledger.models import Account

# Fixed, so that no query looks them up; negative, so that no sequence ever hands them out.
MINT = -1
HOUSE = -2
MAY_GO_NEGATIVE = frozenset({MINT, HOUSE})


def open_system_accounts(using: str) -> None:
    if Account._meta.db_table in connections[using].introspection.table_names():
        Account.objects.using(using).bulk_create(
            [Account(pk=MINT, kind=Account.Kind.MINT), Account(pk=HOUSE, kind=Account.Kind.HOUSE)],
            ignore_conflicts=True,
        )


def open_wallet(user_id: int) -> int:
    return Account.objects.get_or_create(owner_id=user_id, kind=Account.Kind.WALLET)[0].pk


def open_escrow(reference: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO ledger_account (kind, reference, balance) VALUES ('escrow', %s, 0) RETURNING id",
            [reference],
        )
        return int(cursor.fetchone()[0])


def wallet_id(user_id: int) -> int:
    return _wallet(user_id)[0]


def balance(user_id: int) -> int:
    """The chips in a player's wallet. A held wager is in escrow, not here."""
    return _wallet(user_id)[1]


def lock_balances(account_ids: Iterable[int]) -> dict[int, int]:
    """Balances by account, locked until the caller's transaction ends.

    One order prevents deadlocks. The mint and the house come last in it, because many wait for them.
    """
    ids = list(account_ids)
    if not ids:
        return {}
    # SQLite has no row locks: there a transaction holds the whole database from its start.
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    marks = ", ".join(["%s"] * len(ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id, balance FROM ledger_account WHERE id IN ({marks}) ORDER BY id DESC {lock}", ids
        )
        return dict(cursor.fetchall())


def _wallet(user_id: int) -> tuple[int, int]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, balance FROM ledger_account WHERE owner_id = %s", [user_id])
        row = cursor.fetchone()
    if row is None:
        raise Account.DoesNotExist(f"User {user_id} has no wallet.")
    return row[0], row[1]
