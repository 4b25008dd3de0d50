"""Postings from many connections at once. SQLite takes them in turn; PostgreSQL really races them."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from ledger import audit
from ledger.accounts import MINT
from ledger.errors import InsufficientFunds
from ledger.models import Account
from ledger.postings import Line, post, reverse

pytestmark = pytest.mark.django_db(transaction=True)
RIVALS = 6


def at_once(action):
    start = Barrier(RIVALS)

    def run(number):
        try:
            connection.ensure_connection()
            start.wait(60)
            return action(number)
        except InsufficientFunds:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(RIVALS) as pool:
        return list(pool.map(run, range(RIVALS)))


def test_one_key_from_many_connections_posts_once(wallets):
    # Different accounts, so that the key alone decides and not the accounts' locks.
    pairs = [(MINT, wallets[0]), (wallets[1], wallets[2])]
    postings = at_once(lambda n: post("k", "grant", [Line(*pairs[n % 2], 1000)]))
    assert sum(posting.created for posting in postings) == 1
    assert len({posting.pk for posting in postings}) == 1
    assert list(audit.problems()) == []


def test_rivals_cannot_spend_the_same_chips(wallets):
    postings = at_once(lambda n: post(f"k{n}", "deduction", [Line(wallets[0], MINT, 400)]))
    assert sum(posting is not None for posting in postings) == 2
    assert Account.objects.get(pk=wallets[0]).balance == 200
    assert list(audit.problems()) == []


def test_postings_in_opposite_directions_neither_deadlock_nor_lose_chips(wallets):
    def shuffle(number):
        source, target = wallets[:2] if number % 2 else wallets[1::-1]
        for round_ in range(10):
            post(f"k{number}/{round_}", "grant", [Line(source, target, 1 + number % 2)])

    at_once(shuffle)
    assert Account.objects.get(pk=wallets[0]).balance == 1000 - 10 * RIVALS // 2
    assert list(audit.problems()) == []


def test_rivals_reverse_a_posting_once(wallets):
    grant = post("k", "grant", [Line(MINT, wallets[0], 5)])
    assert sum(p.created for p in at_once(lambda n: reverse(grant, actor_id=None, reason="x"))) == 1
    assert Account.objects.get(pk=wallets[0]).balance == 1000
