import pytest

from ledger import statement
from ledger.accounts import MINT, open_escrow
from ledger.postings import Line, post


@pytest.fixture
def wallet(wallets):
    """Its statement: +1000, then -1 +2 -3 … +10 -11, among other people's lines."""
    an, binh, _ = wallets
    for n in range(1, 12):
        line = Line(an, MINT, n, "out") if n % 2 else Line(MINT, an, n, "in")
        post(f"k{n}", "grant", [line, Line(MINT, binh, 99)], reason="why", reference="ref")
    return an


def changes(page):
    return [entry.change for entry in page.entries]


def test_a_line_says_what_it_was_for_and_the_balance_after_it(wallet):
    last, before_last = statement.page(wallet).entries[:2]
    assert (last.change, last.balance, last.memo) == (-11, 994, "out")
    assert (last.kind, last.reason, last.reference) == ("grant", "why", "ref")
    assert (before_last.change, before_last.balance) == (10, 1005)


def test_pages_run_older_and_back_again_with_no_line_lost_or_doubled(wallet):
    first = statement.page(wallet, size=4)
    second = statement.page(wallet, before=first.older, size=4)
    third = statement.page(wallet, before=second.older, size=4)
    assert [changes(p) for p in (first, second, third)] == [
        [-11, 10, -9, 8],
        [-7, 6, -5, 4],
        [-3, 2, -1, 1000],
    ]
    assert (first.newer, third.older) == (None, None)
    assert statement.page(wallet, after=third.newer, size=4) == second
    assert statement.page(wallet, after=second.newer, size=4) == first
    assert statement.page(wallet, after=0, size=4) == third


def test_a_cursor_out_of_range_is_harmless(wallet):
    assert statement.page(wallet, before=10**30) == statement.page(wallet)
    assert statement.page(wallet, before=-(10**30)) == statement.Page([], None, None)
    assert statement.page(open_escrow("hand")) == statement.Page([], None, None)


def test_a_page_is_at_most_three_queries(wallet, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        assert len(statement.page(wallet, before=10**9).entries) == 12


def test_the_whole_statement_streams_oldest_first_and_adds_up(wallet):
    total = 0
    entries = list(statement.all_entries(wallet, batch=5))
    for entry in entries:
        total += entry.change
        assert entry.balance == total
    assert (len(entries), total) == (12, 994)
