import pytest
from django.db import connection

from ledger import audit, guards
from ledger.accounts import MINT
from ledger.models import Account, Transfer
from ledger.postings import Line, post, reverse
from tests.support.ledger_guards import guards_lifted


@pytest.fixture
def reversal(wallets):
    return reverse(post("k", "grant", [Line(MINT, wallets[0], 10)]), actor_id=None, reason="x")


def test_whole_books_have_no_problems(reversal):
    assert list(audit.problems()) == []


def test_an_edited_balance_is_found(wallets):
    Account.objects.filter(pk=wallets[1]).update(balance=1005)
    assert list(audit.problems()) == [
        f"Account {wallets[1]} (wallet) holds 1005 chips, but its transfers add up to 1000.",
        "All balances add up to 5, not to zero.",
    ]


def test_a_wrong_balance_on_a_line_is_found(wallets):
    transfer = Transfer.objects.get(target=wallets[2])
    with guards_lifted():
        Transfer.objects.filter(pk=transfer.pk).update(target_balance=7)
    assert list(audit.problems()) == [
        f"Transfer {transfer.pk} leaves account {wallets[2]} at 7,"
        " but the line before it and its amount make 1000."
    ]


def test_a_reversal_that_does_not_mirror_its_posting_is_found(reversal):
    with guards_lifted():
        reversal.transfers.update(amount=9)
    message = f"Posting {reversal.pk} does not mirror posting {reversal.reverses_id}, which it reverses."
    assert message in list(audit.problems())


def test_missing_guards_are_found(db):
    guards.remove(connection)
    assert "The database's guard ledger_transfer_no_update is missing or switched off." in list(
        audit.problems()
    )
