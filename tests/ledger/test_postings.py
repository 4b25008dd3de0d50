import random

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from ledger import audit
from ledger.accounts import (
    HOUSE,
    MINT,
    balance,
    lock_balances,
    open_escrow,
    open_system_accounts,
    wallet_id,
)
from ledger.errors import InsufficientFunds, NotReversible, UnknownAccount
from ledger.models import Account, Posting, Transfer
from ledger.postings import MAX_LINES, Line, post, reverse


def held(*accounts):
    return [Account.objects.get(pk=account).balance for account in accounts]


def test_a_posting_moves_chips_and_records_who_why_and_when(wallets):
    an, binh, _ = wallets
    actor, before = User.objects.get(username="chi"), timezone.now()
    posting = post(
        "k", "grant", [Line(an, binh, 300, "m")], actor_id=actor.pk, reason="vì sao", reference="r"
    )
    assert posting.created
    assert held(*wallets) == [700, 1300, 1000]
    stored = Posting.objects.get(pk=posting.pk)
    assert (stored.key, stored.kind, stored.actor, stored.reason) == ("k", "grant", actor, "vì sao")
    assert (stored.reference, stored.reverses, stored.created) == ("r", None, False)
    assert before <= stored.created_at == posting.created_at <= timezone.now()
    assert list(posting.transfers.values_list("source", "target", "amount", "memo")) == [(an, binh, 300, "m")]


def test_each_line_knows_both_balances_after_it(wallets):
    an, binh, chi = wallets
    posting = post("k", "grant", [Line(an, binh, 100), Line(binh, chi, 30), Line(chi, an, 1)])
    after = posting.transfers.order_by("id").values_list("source_balance", "target_balance")
    assert list(after) == [(900, 1100), (1070, 1030), (1029, 901)]


def test_the_same_key_twice_posts_once(wallets):
    an, binh, _ = wallets
    first = post("k", "grant", [Line(an, binh, 100)])
    again = post("k", "grant", [Line(an, binh, 200)])
    assert (again.pk, again.created) == (first.pk, False)
    assert held(an, binh) == [900, 1100]


def test_a_repeat_is_no_error_when_the_chips_are_gone(wallets):
    lines = [Line(wallets[0], MINT, 1000)]
    assert post("k", "deduction", lines).pk == post("k", "deduction", lines).pk
    assert held(wallets[0]) == [0]


def test_one_chip_past_the_wallet_is_refused_with_the_figures_and_writes_nothing(wallets):
    an, binh, _ = wallets
    with pytest.raises(InsufficientFunds, match="holds 1000 chips and needs 1001") as refused:
        post("k", "grant", [Line(MINT, binh, 5), Line(an, binh, 600), Line(an, binh, 401)])
    assert (refused.value.account_id, refused.value.balance, refused.value.needed) == (an, 1000, 1001)
    assert held(an, binh) == [1000, 1000]
    assert post("k", "grant", [Line(an, binh, 1)]).created, "the key and the transaction are still good"


def test_chips_received_first_cover_exactly_that_much(wallets):
    an = wallets[0]
    with pytest.raises(InsufficientFunds):
        post("k", "grant", [Line(MINT, an, 5), Line(an, MINT, 1006)])
    assert post("k", "grant", [Line(MINT, an, 5), Line(an, MINT, 1005)]).created


def test_a_posting_is_timed_after_its_wait_for_the_locks(wallets, monkeypatch):
    waited_until = []

    def wait_and_lock(ids):
        waited_until.append(timezone.now())
        return lock_balances(ids)

    monkeypatch.setattr("ledger.postings.lock_balances", wait_and_lock)
    assert post("k", "grant", [Line(MINT, wallets[0], 5)]).created_at >= waited_until[0]


def test_the_posting_returned_validates_as_a_stored_row(wallets):
    assert post("k", "grant", [Line(MINT, wallets[0], 5)]).full_clean() is None


def test_only_the_balances_at_the_end_must_be_covered(wallets):
    an, escrow = wallets[0], open_escrow("hand")
    post("k", "settlement", [Line(escrow, an, 50), Line(an, escrow, 1500), Line(escrow, an, 1450)])
    assert held(an, escrow) == [1000, 0]


def test_the_mint_and_the_house_may_go_negative_but_an_escrow_may_not(wallets):
    escrow = open_escrow("hand")
    post("in", "wager", [Line(HOUSE, escrow, 70)])
    assert held(MINT, HOUSE, escrow) == [-3000, -70, 70]
    with pytest.raises(InsufficientFunds):
        post("out", "settlement", [Line(escrow, HOUSE, 71)])


def test_a_posting_rolls_back_with_its_callers_transaction(wallets):
    with pytest.raises(KeyError), transaction.atomic():
        post("k", "grant", [Line(MINT, wallets[0], 5)])
        raise KeyError
    assert held(wallets[0]) == [1000]
    assert not Posting.objects.filter(key="k").exists()


def test_a_posting_that_fails_halfway_leaves_nothing(transactional_db, wallets):
    with pytest.raises(Exception, match=r"(?i)null"):
        post("k", "grant", [Line(MINT, wallets[0], 5, None)])
    assert not Posting.objects.filter(key="k").exists()


@pytest.mark.parametrize("amount", [0, -1, 1.0, True, "5", None])
def test_an_amount_is_a_whole_number_above_zero(wallets, amount):
    with pytest.raises(ValueError, match="whole number above zero"):
        post("k", "grant", [Line(MINT, wallets[0], amount)])


def test_a_malformed_posting_names_its_fault(wallets):
    line = Line(MINT, wallets[0], 1)
    with pytest.raises(ValueError, match="needs a key"):
        post("", "grant", [line])
    with pytest.raises(ValueError, match="No such kind"):
        post("k", "gift", [line])
    with pytest.raises(ValueError, match="two accounts"):
        post("k", "grant", [Line(MINT, MINT, 1)])
    with pytest.raises(ValueError, match="at most"):
        post("k", "grant", [line] * (MAX_LINES + 1))
    with pytest.raises(UnknownAccount):
        post("k", "grant", [Line(MINT, 10**9, 1)])


@pytest.mark.parametrize("count", [1, 20, MAX_LINES])
def test_a_posting_is_four_queries_however_many_lines(wallets, django_assert_num_queries, count):
    with django_assert_num_queries(4):
        post("k", "grant", (Line(MINT, wallets[n % 3], 1) for n in range(count)))
    assert sum(held(*wallets)) == 3000 + count


def test_a_posting_without_lines_still_takes_its_key(wallets):
    assert post("k", "void", []).created
    assert not post("k", "grant", [Line(MINT, wallets[0], 1)]).created


def test_balances_beyond_32_bits_are_exact(wallets):
    post("k", "grant", [Line(MINT, wallets[0], 2**53 + 1)])
    assert held(wallets[0]) == [2**53 + 1001]


def test_a_reversal_undoes_every_line_last_first_and_only_once(wallets):
    an, binh, _ = wallets
    actor = User.objects.get(username="chi")
    grant = post("k", "grant", [Line(MINT, an, 10, "a"), Line(MINT, binh, 20, "b")])
    reversal = reverse(grant, actor_id=actor.pk, reason="nhầm")
    again = reverse(grant, actor_id=None, reason="again")
    assert (reversal.created, again.created, again.pk) == (True, False, reversal.pk)
    assert (again.kind, again.reverses, again.actor, again.reason) == ("reversal", grant, actor, "nhầm")
    lines = reversal.transfers.order_by("id").values_list("source", "target", "amount", "memo")
    assert list(lines) == [(binh, MINT, 20, "b"), (an, MINT, 10, "a")]
    assert held(an, binh) == [1000, 1000]


def test_accounts_left_out_of_a_reversal_are_reversed_by_later_ones(wallets):
    grant = post("k", "grant", [Line(MINT, wallet, 10) for wallet in wallets])
    first = reverse(grant, actor_id=None, reason="x", leave_out=wallets[1:])
    with pytest.raises(NotReversible):
        reverse(grant, actor_id=None, reason="x", leave_out=wallets[1:])
    assert (first.key, held(*wallets)) == (f"reversal:{grant.pk}", [1000, 1010, 1010])
    second, again = (reverse(grant, actor_id=None, reason="x") for _ in range(2))
    assert (second.key, again, again.created) == (f"reversal:{grant.pk}:2", second, False)
    assert held(*wallets) == [1000] * 3


@pytest.mark.parametrize("kind", ["welcome", "relief", "grant", "deduction"])
def test_chips_issued_or_taken_by_the_site_can_be_reversed(wallets, kind):
    for key in "ab":
        assert reverse(post(key, kind, [Line(MINT, wallets[0], 1)]), actor_id=None, reason="x").created


@pytest.mark.parametrize("kind", ["wager", "settlement", "void", "reversal"])
def test_a_hands_posting_or_a_reversal_cannot_be_reversed(wallets, kind):
    with pytest.raises(NotReversible):
        reverse(post("k", kind, [Line(MINT, wallets[0], 1)]), actor_id=None, reason="x")


def test_chips_already_spent_cannot_be_taken_back(wallets):
    grant = post("k", "grant", [Line(MINT, wallets[0], 10)])
    post("spend", "wager", [Line(wallets[0], open_escrow("hand"), 1005)])
    with pytest.raises(InsufficientFunds):
        reverse(grant, actor_id=None, reason="x")


def test_wallets_are_found_by_their_owner(wallets):
    user = User.objects.get(username="bình")
    post("k", "grant", [Line(MINT, wallets[1], 7)])
    assert (wallet_id(user.pk), balance(user.pk)) == (wallets[1], 1007)
    assert list(lock_balances([MINT, wallets[1]]).items()) == [(wallets[1], 1007), (MINT, -3007)]
    with pytest.raises(Account.DoesNotExist):
        balance(10**9)


def test_random_postings_match_a_plain_model_and_pass_the_audit(wallets):
    rng = random.Random(1)
    model = {**dict.fromkeys(wallets, 1000), MINT: -3000, HOUSE: 0, open_escrow("hand"): 0}
    keys, refused = set(), 0
    for _ in range(300):
        key = str(rng.randrange(400))
        lines = [Line(*rng.sample(list(model), 2), rng.randint(1, 1500)) for _ in range(rng.randint(1, 4))]
        after = dict(model)
        for line in lines:
            after[line.source] -= line.amount
            after[line.target] += line.amount
        if key not in keys and any(chips < 0 for account, chips in after.items() if account > 0):
            refused += 1
            with pytest.raises(InsufficientFunds):
                post(key, "grant", lines)
        elif post(key, "grant", lines).created:
            assert key not in keys
            model = after
            keys.add(key)
    assert refused > 20 and Transfer.objects.count() > 200
    assert held(*model) == list(model.values())
    assert list(audit.problems()) == []


def test_opening_the_mint_and_the_house_again_changes_nothing(db):
    open_system_accounts("default")
    opened = Account.objects.filter(kind__in=["house", "mint"]).order_by("pk")
    assert list(opened.values_list("pk", "kind")) == [(HOUSE, "house"), (MINT, "mint")]
