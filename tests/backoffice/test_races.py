"""Staff against play, and against their own double clicks, each on a connection of its own."""

import pytest

from accounts.models import User
from backoffice.actions import chips, reversals, sanctions, tables
from backoffice.actions.log import StaffRequest
from backoffice.models import Action, StaffAction
from games.features.my_data.account_closing import close_account
from games.models import Hand, Seat
from games.store import settlement, writer
from ledger import audit, postings
from ledger.accounts import balance
from ledger.models import Posting
from tests.support import send
from tests.support.game import RUN, Game, make_user, set_chips
from tests.support.racing import race

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.postgres,
    pytest.mark.usefixtures("no_worker"),
]


class LastMove:
    """Seat 0 is one card from going out, and a moderator has the void form open."""

    def __init__(self, moderator):
        self.game = game = Game(2)
        game.deal()
        game.acts(RUN, "pass", "2S", "pass")
        self.hand_id, step, table = game.hand["id"], game.hand["step"], game.table
        self.move = lambda: send.move(game.code, game.users[0].pk, "last", self.hand_id, step, "3H")
        self.void = lambda: tables.void_hand(StaffRequest(moderator.user, "lỗi"), table, self.hand_id)
        self.settle = lambda: settlement.settle(game.code)

    def paid_once_as(self, kind):
        self.settle()
        postings = Posting.objects.filter(reference=self.hand_id).order_by("pk")
        assert [posting.kind for posting in postings] == ["wager", kind]
        hand = Hand.objects.get(pk=self.hand_id)
        assert (hand.voided, StaffAction.objects.exists(), hand.escrow.balance) == (
            kind == "void",
            kind == "void",
            0,
        )
        # Cóng with a black 2 in hand is 26 + 3 cards.
        assert self.game.balances() == ([50_000, 50_000] if kind == "void" else [52_900, 47_100])
        assert list(audit.problems()) == []


def test_a_void_just_ahead_of_the_last_move_returns_the_wagers_once(moderator):
    hand = LastMove(moderator)
    assert race(hand.void, hand.move) == ("done", "hand_over")
    hand.paid_once_as("void")


def test_a_void_just_behind_the_last_move_is_refused(moderator):
    hand = LastMove(moderator)
    assert race(hand.move, hand.void) == ("done", "hand_over")
    hand.paid_once_as("settlement")


def test_a_void_racing_the_settlement_is_refused(moderator):
    hand = LastMove(moderator)
    hand.move()
    assert race(hand.settle, hand.void) == ("done", "hand_over")
    hand.paid_once_as("settlement")


def test_a_settlement_racing_a_void_finds_nothing_to_pay(moderator):
    hand = LastMove(moderator)
    assert race(hand.void, hand.settle) == ("done", "done")
    hand.paid_once_as("void")


def test_control_without_the_tables_lock_the_move_and_the_void_both_succeed(moderator, monkeypatch):
    monkeypatch.setattr(writer, "_ROW_LOCK", "")
    hand = LastMove(moderator)
    assert race(hand.move, hand.void) == ("done", "done")


def test_a_double_click_grants_once(cashier):
    player, asked = make_user(), StaffRequest(cashier.user, "quà")
    assert race(*[lambda: chips.grant(asked, [player], 5)] * 2) == ("done", "already_done")
    assert balance(player.pk) == 50_005


def test_two_partial_reversals_at_once_take_the_chips_once(cashier):
    players = [make_user(), make_user()]
    grant = chips.grant(StaffRequest(cashier.user, "quà"), players, 5).posting
    set_chips(players[1], 4)
    both = [lambda: reversals.reverse(StaffRequest(cashier.user, "nhầm"), grant)] * 2
    assert race(*both) == ("done", "insufficient_funds")
    set_chips(players[1], 100)
    assert race(*both) == ("done", "already_reversed")
    assert [balance(player.pk) for player in players] == [50_000, 95] and list(audit.problems()) == []


def test_the_ledger_alone_reverses_a_line_once_for_rivals_who_leave_out_different_ones(cashier):
    an, chi = players = [make_user(), make_user()]
    grant = chips.grant(StaffRequest(cashier.user, "quà"), players, 5).posting
    race(
        lambda: postings.reverse(grant, actor_id=None, reason="x", leave_out=[chi.wallet.pk]),
        lambda: postings.reverse(grant, actor_id=None, reason="x"),
    )
    assert [balance(an.pk), balance(chi.pk)] == [50_000, 50_005] and list(audit.problems()) == []


@pytest.mark.parametrize("action", ["grant", "reverse"])
def test_an_account_that_is_being_closed_is_not_paid(cashier, action):
    player, asked = make_user(), StaffRequest(cashier.user, "quà")
    deduction = chips.deduct(StaffRequest(cashier.user, "phạt"), [player], 5).posting
    pay = {
        "grant": lambda: chips.grant(asked, [player], 5),
        "reverse": lambda: reversals.reverse(asked, deduction),
    }
    assert race(lambda: close_account(User.objects.get(pk=player.pk)), pay[action]) == ("done", "closed")
    assert balance(player.pk) == 49_995


class BanAndClose:
    """A seated player closes their account while a moderator bans them."""

    def __init__(self, moderator):
        self.game = Game(2)
        self.player = player = self.game.users[1]
        self.ban = lambda: sanctions.sanction(StaffRequest(moderator.user, "gian lận"), player, Action.BAN)
        self.close = lambda: close_account(User.objects.get(pk=player.pk))

    def is_gone(self):
        row = User.objects.get(pk=self.player.pk)
        assert (row.is_closed, row.is_active, row.ban_reason, row.username) == (True, False, "", f"#{row.pk}")
        assert not Seat.objects.filter(user=row).exists()


def test_a_ban_just_behind_the_closing_of_the_account_is_refused(moderator):
    both = BanAndClose(moderator)
    assert race(both.close, both.ban) == ("done", "closed")
    both.is_gone()
    assert not StaffAction.objects.exists()


def test_closing_just_behind_a_ban_forgets_the_name_and_the_reason(moderator):
    both = BanAndClose(moderator)
    assert race(both.ban, both.close) == ("done", "done")
    both.is_gone()
    assert StaffAction.objects.get().player == both.player
    assert User.objects.get(pk=both.player.pk).times_banned == 1


def test_control_without_the_users_lock_the_closed_account_is_banned(moderator, monkeypatch):
    monkeypatch.setattr("django.db.models.QuerySet.select_for_update", lambda rows, **options: rows)
    both = BanAndClose(moderator)
    assert race(both.close, both.ban) == ("done", "done")
