import pytest
from django.db import connection

from ledger import audit, guards
from ledger.accounts import MINT
from ledger.models import Account, Posting, Transfer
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


def test_a_line_that_is_reversed_twice_or_was_never_posted_is_found(reversal, wallets):
    again = post("again", "reversal", [Line(wallets[0], MINT, 10)])
    other = post("other", "reversal", [Line(wallets[1], MINT, 10)])
    with guards_lifted():
        Posting.objects.filter(pk__in=[again.pk, other.pk]).update(reverses=reversal.reverses)
    assert list(audit.problems()) == [
        f"Posting {other.pk} does not mirror posting {reversal.reverses_id}, which it reverses.",
        f"What posting {reversal.reverses_id} moved from account {MINT} to account {wallets[0]}"
        " is reversed 2 times.",
    ]


def test_missing_guards_are_found(db):
    guards.remove(connection)
    assert "The database's guard ledger_transfer_no_update is missing or switched off." in list(
        audit.problems()
    )
