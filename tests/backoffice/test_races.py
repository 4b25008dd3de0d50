"""Staff against play, and against their own double clicks, each on a connection of its own."""

import pytest

from backoffice.actions import chips, tables
from backoffice.actions.log import StaffRequest
from backoffice.models import StaffAction
from games.models import Hand
from games.store import settlement, writer
from ledger import audit
from ledger.accounts import balance
from ledger.models import Posting
from tests.support import send
from tests.support.game import RUN, Game, make_user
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
