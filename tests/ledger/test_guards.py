import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from accounts.players import create_player
from ledger import guards
from ledger.accounts import HOUSE, MINT, open_escrow
from ledger.models import Account, Transfer

COLUMNS = "(posting_id, source_id, target_id, amount, memo, source_balance, target_balance)"


def refused(sql, match=None):
    with pytest.raises(IntegrityError, match=match), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)


def test_every_guard_is_there_after_all_migrations(db):
    assert guards.missing(connection) == []


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE ledger_transfer SET amount = amount + 1",
        "UPDATE ledger_transfer SET memo = 'x'",
        "DELETE FROM ledger_transfer",
        "UPDATE ledger_posting SET reason = 'x'",
        "DELETE FROM ledger_posting",
        "DELETE FROM ledger_account",
        "UPDATE ledger_account SET kind = 'escrow', owner_id = NULL WHERE kind = 'wallet'",
    ],
)
def test_the_database_refuses_to_rewrite_the_books(wallets, sql):
    refused(sql, guards.MESSAGE)


def test_the_database_refuses_its_own_ways_round_a_delete(wallets):
    connection.check_constraints()
    if connection.vendor == "postgresql":
        refused("TRUNCATE ledger_transfer", guards.MESSAGE)
    else:
        refused("INSERT OR REPLACE INTO ledger_transfer SELECT * FROM ledger_transfer", guards.MESSAGE)


def test_the_database_refuses_a_negative_wallet_or_escrow(wallets):
    for account in (wallets[0], open_escrow("hand")):
        refused(f"UPDATE ledger_account SET balance = -1 WHERE id = {account}", "not_overdrawn")


def test_the_database_refuses_a_transfer_of_nothing_or_to_itself(wallets):
    posting = Transfer.objects.first().posting_id
    refused(f"INSERT INTO ledger_transfer {COLUMNS} VALUES ({posting}, -1, -2, 0, '', 0, 0)", "positive")
    refused(f"INSERT INTO ledger_transfer {COLUMNS} VALUES ({posting}, -1, -1, 1, '', 0, 0)", "two_accounts")


def test_the_database_refuses_a_second_mint(wallets):
    refused("INSERT INTO ledger_account (kind, reference, balance) VALUES ('mint', '', 0)")


def test_the_mint_the_house_and_the_guards_outlive_a_flush(transactional_db):
    create_player("an", None)
    call_command("flush", interactive=False)
    assert dict(Account.objects.values_list("pk", "balance")) == {MINT: 0, HOUSE: 0}
    assert create_player("an", None).wallet.pk > 0
    assert guards.missing(connection) == []
