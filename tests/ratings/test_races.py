"""A player who left one hand is in another, and both are settled at once."""

import pytest

from games.features.ratings import audit, recounting
from games.plumbing import database
from games.store import settlement
from ledger import accounts
from tests.support import send
from tests.support.game import RUN, Game, make_user
from tests.support.racing import race

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.postgres,
    pytest.mark.usefixtures("no_worker"),
]


def settle_both():
    first = Game(2, stake=0)
    first.deal()
    send.leave(first.code, first.users[1].pk)
    first.acts(RUN, "2S", "3H")
    second = Game(users=[make_user(), first.users[1]], stake=0)
    second.deal()
    second.acts(RUN, "pass", "2S", "pass", "3H")
    return race(lambda: settlement.settle(first.code), lambda: settlement.settle(second.code))


def test_the_second_hand_is_rated_from_where_the_first_ended():
    assert settle_both() == ("done", "done")
    assert list(audit.problems()) == []


def test_control_without_the_wallets_locks_a_change_is_lost(monkeypatch):
    monkeypatch.setattr(accounts, "lock_balances", lambda ids: dict.fromkeys(ids, 0))
    assert settle_both() == ("done", "done")
    assert list(audit.problems())


def test_a_settlement_waits_for_a_rebuild():
    game = Game(2)
    game.quick_hand()
    game.deal()
    game.acts(RUN, "pass", "2S", "pass", "3H")
    rebuild = database.writing()(recounting.rebuild)
    assert race(rebuild, lambda: settlement.settle(game.code)) == ("done", "done")
    assert list(audit.problems()) == []
