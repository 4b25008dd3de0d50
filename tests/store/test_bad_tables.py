"""One bad table harms no other, and its players get their chips back."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.db import connection, transaction

from games import audit, tasks
from games.features.lobby import listing
from games.models import Hand, Table
from games.plumbing import database
from games.store import operator_actions, seats, writer
from harness.server import wait_for
from ledger import accounts, postings
from ledger.models import Account
from tests.support import send
from tests.support.game import Game, make_user, refusal
from tests.support.racing import someone_waits_for_a_lock

FAIR = {"house_rules": {"instant_wins": "off"}}


@pytest.fixture
def game():
    game = Game(2, **FAIR)
    game.deal(None)
    game.acts(game.state(game.hand["turn"])["hand"]["plays"][0])
    return game


def damage(game, **fields):
    Hand.objects.filter(table=game.table).update(**fields)
    Table.objects.filter(code=game.code).update_with_new_version()


def void(game):
    operator_actions.void_hand(game.code, game.table.hand_id, actor_id=make_user().pk, reason="lỗi")


@pytest.mark.parametrize("tail", [[[0, "2H 3S", "x"]], [[9, "pass", "x"]], [["x"]], [None]])
def test_a_log_that_does_not_replay_sets_its_table_aside_until_staff_void_the_hand(game, wait, tail):
    log = Hand.objects.get().log
    damage(game, log=log + tail)
    other = Game(2, **FAIR)
    other.deal(None)
    wait(30)
    assert other.hand["step"] == 1
    assert game.state()["table"]["set_aside"] and [t.code for t in listing.tables()] == [other.code]
    assert refusal(game.act, 0, "pass") == "set_aside"
    assert any("does not replay" in problem for problem in audit.problems())

    send.leave(game.code, game.users[0].pk, after_hand=True)
    assert seats.table_of(game.users[0].pk) is None
    void(game)
    hand = Hand.objects.get(table=game.table)
    assert (hand.log, hand.damaged_log, game.balances()) == (log, log + tail, [50_000, 50_000])
    assert not game.table.set_aside and list(audit.problems()) == []


@pytest.mark.parametrize("fields", [{"deal": "?"}, {"log": 7}, {"result": {"winner": 0}}, {"lead": 3}])
def test_any_damaged_hand_can_be_voided_and_its_table_closed(game, wait, fields, client):
    damage(game, **fields)
    wait(30)
    assert game.table.set_aside
    operator_actions.close_table(game.code, reason="lỗi")
    void(game)
    assert (game.table.phase, game.balances()) == ("closed", [50_000, 50_000])
    client.force_login(game.users[0])
    unreadable = bool(fields.keys() & {"deal", "lead"})
    assert client.get(f"/hands/{game.table.hand_id}/").status_code == (404 if unreadable else 200)
    assert client.get("/history/").status_code == 200
    assert game.table.hand_id in client.get("/my-data/hands.jsonl").getvalue().decode()


def test_a_repaired_hand_goes_on_with_a_whole_turn(game, wait):
    log = Hand.objects.get().log
    damage(game, log=[None])
    wait(30)
    damage(game, log=log)
    wait(60)
    assert (game.table.set_aside, game.hand["step"], game.hand["deadline"]) == (False, 1, time.time() + 30)


def test_a_settlement_that_fails_is_set_aside_and_tried_again(game, wait, monkeypatch):
    game.play_out()
    with monkeypatch.context() as broken:
        broken.setattr(postings, "post", lambda *_, **__: 1 / 0)
        wait(1)
        wait(60)
        assert (game.table.phase, game.table.set_aside) == ("settling", True)
    wait(60)
    assert (game.table.phase, game.table.set_aside, sum(game.balances())) == ("waiting", False, 100_000)


def test_a_table_whose_row_cannot_be_read_is_set_aside_too(game, wait):
    Table.objects.update_with_new_version(house_rules={"jokers": 2})
    wait(30)
    assert game.table.set_aside and game.table.due_at == time.time() + 60


def test_no_transaction_may_hold_two_tables():
    one, two = Game(1), Game(1)
    with pytest.raises(RuntimeError, match="both"), writer.editing(one.code), writer.editing(two.code):
        pass


@contextmanager
def held(rows):
    """Another connection has locked these rows."""
    locked, release = threading.Event(), threading.Event()

    def hold():
        with closing(connection), transaction.atomic():
            list(rows.select_for_update())
            locked.set()
            release.wait()

    holder = threading.Thread(target=hold)
    holder.start()
    try:
        assert locked.wait(60)
        yield
    finally:
        release.set()
        holder.join()


@pytest.mark.postgres
def test_a_held_row_delays_no_other_time_out_and_can_still_be_watched(game, wait):
    other = Game(2)
    other.deal()
    with held(Table.objects.filter(code=game.code)):
        wait(30)
        assert (game.hand["step"], other.hand["step"]) == (1, 1)
        with database.lock_timeout(0.05):
            assert refusal(game.acts, "pass") == "unavailable"
    wait(0)
    assert game.hand["step"] == 2 and not game.table.set_aside


@pytest.mark.postgres
def test_a_held_wallet_delays_no_other_time_out(game, wait):
    other = Game(2)
    other.deal()
    game.play_out()
    with held(Account.objects.filter(owner=game.users[0])):
        wait(30)
        assert (game.table.phase, other.hand["step"]) == ("settling", 1)
    wait(0)
    assert game.table.phase == "waiting"


@pytest.mark.postgres
def test_a_held_wallet_does_not_keep_the_house_from_other_tables():
    stuck, other = Game(1, **FAIR), Game(1, **FAIR)
    for game in (stuck, other):
        send.add_bot(game.code, game.users[0].pk, "easy", fill=True)

    def deal_when_the_wallet_is_free():
        with closing(connection), database.lock_timeout(60):
            stuck.ready(0)

    with ThreadPoolExecutor(1) as pool:
        with held(Account.objects.filter(owner=stuck.users[0])):
            dealing = pool.submit(deal_when_the_wallet_is_free)
            wait_for(someone_waits_for_a_lock)
            other.ready(0)
            assert (stuck.table.phase, other.table.phase) == ("waiting", "playing")
        dealing.result()
    assert stuck.table.phase == "playing"


@pytest.mark.postgres
def test_a_changed_wallet_is_shown_at_a_table_that_was_held(game, monkeypatch):
    user, before, queued = game.users[0], game.state()["balance"], []
    monkeypatch.setattr("games.plumbing.jobs.queue", lambda *task, after: queued.append(task))
    postings.post("gift", "grant", [postings.Line(accounts.MINT, Account.objects.get(owner=user).pk, 7)])
    with held(Table.objects.filter(code=game.code)):
        tasks.refresh(user.pk)
    assert (queued, game.state()["balance"]) == ([("games.refresh", user.pk)], before)
    tasks.refresh(user.pk)
    assert (len(queued), game.state()["balance"]) == (1, before + 7)
