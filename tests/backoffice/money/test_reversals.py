"""A posting for many is reversed for whoever allows it, and for the others later."""

import pytest

from accounts.players import close_account
from backoffice.models import StaffAction
from games import audit
from ledger.accounts import balance
from ledger.models import Posting
from tests.backoffice.conftest import errors, finished_game, url
from tests.support.game import make_user, set_chips
from tests.support.pages import shown


@pytest.fixture
def people():
    return [make_user(name) for name in ("Anh", "Bình", "Chi")]


def moved(clerk, action, players, amount="1000"):
    assert clerk.move(action, players, amount).status_code == 302
    return StaffAction.objects.latest("pk").posting


def reverse(clerk, posting):
    return clerk.do("reverse", posting.pk, confirm=clerk.see("reverse", posting.pk).context["confirmation"])


def balances(people):
    return [balance(user.pk) for user in people]


def test_a_short_wallet_is_left_out_listed_and_reversed_later_once(cashier, people):
    grant = moved(cashier, "grant", people)
    set_chips(people[1], 999)
    preview = cashier.see("reverse", grant.pk)
    assert [change.player.name for change in preview.context["changes"]] == ["Anh", "Chi"]
    assert "Bình has 999 chips in the wallet, so 1,000 cannot be taken" in shown(preview)

    assert "Left out Bình" in shown(cashier.get(reverse(cashier, grant).url))
    assert balances(people) == [50_000, 999, 50_000] and audit.run() == []
    assert "Not yet reversed for Bình" in shown(cashier.see("ledger_posting_change", grant.pk))
    assert "2 players · 1 left out" in shown(cashier.see("backoffice_staffaction_changelist"))
    assert "Bình has 999 chips" in errors(cashier.send("reverse", grant.pk))

    set_chips(people[1], 1000)
    reverse(cashier, grant)
    set_chips(people[1], 7000)
    assert "already been reversed" in errors(cashier.send("reverse", grant.pk))
    assert balances(people) == [50_000, 7000, 50_000] and audit.run() == []
    page = cashier.see("ledger_posting_change", grant.pk)
    assert (len(page.context["reversals"]), page.context["buttons"]) == (2, [])


def test_a_reversal_for_one_of_two_still_shows_who_was_left_out(cashier, people):
    grant = moved(cashier, "grant", people[:2])
    set_chips(people[0], 0)
    assert reverse(cashier, grant).url == url("ledger_posting_change", grant.reversals.get().pk)


def test_nothing_moves_if_the_previewed_list_no_longer_holds(cashier, people):
    grant = moved(cashier, "grant", people)
    seen = cashier.see("reverse", grant.pk).context["confirmation"]
    set_chips(people[0], 5)
    assert "have changed" in errors(cashier.send("reverse", grant.pk, confirm=seen))
    assert balances(people) == [5, 51_000, 51_000]


def test_what_cannot_be_reversed_has_no_preview_and_no_form(cashier, people):
    done, spent = moved(cashier, "grant", people[:1]), moved(cashier, "grant", people[1:])
    reverse(cashier, done)
    for user in people[1:]:
        set_chips(user, 0)
    for posting, cause in (
        (done, "already been reversed"),
        (spent, "any of these players"),
        (done.reversals.get(), "Only welcome chips"),
        (Posting.objects.filter(reference=finished_game().hand["id"]).first(), "Only welcome chips"),
    ):
        page = cashier.see("reverse", posting.pk)
        assert cause in shown(page) and 'id="preview"' not in page.text and 'name="reason"' not in page.text


def test_a_reversal_takes_from_a_closed_account_but_does_not_pay_one(cashier, people):
    grant, deduction = moved(cashier, "grant", people, "300"), moved(cashier, "deduct", people, "20")
    close_account(people[0])
    reverse(cashier, deduction)
    assert balances(people) == [50_280, 50_300, 50_300]
    assert "closed account is closed too" in errors(cashier.send("reverse", deduction.pk))
    reverse(cashier, grant)
    assert balances(people) == [49_980, 50_000, 50_000] and audit.run() == []


@pytest.mark.parametrize(("action", "after"), [("grant", 51_000), ("deduct", 49_000)])
def test_a_cashier_leaves_their_own_wallet_to_a_colleague(cashier, superuser, people, action, after):
    both = [cashier.user, people[0]]
    posting = moved(superuser, action, both)
    reverse(cashier, posting)
    assert "your own account" in errors(cashier.send("reverse", posting.pk))
    assert balances(both) == [after, 50_000]
    reverse(superuser, posting)
    assert balances(both) == [50_000, 50_000]


def test_an_action_for_many_is_among_each_players_staff_actions(cashier, people):
    reverse(cashier, moved(cashier, "grant", people[:2]))
    for user, actions in zip(people, [["reverse", "grant"]] * 2 + [[]], strict=True):
        for entries in (
            cashier.see("accounts_user_change", user.pk).context["entries"],
            cashier.listed("backoffice_staffaction", player=user.pk),
            cashier.listed("backoffice_staffaction", q=user.name),
        ):
            assert [entry.action for entry in entries] == actions
