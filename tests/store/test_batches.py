"""Ordinary moves share a commit. Anything in doubt is left to the lock."""

import queue
import threading
from contextlib import closing, contextmanager
from functools import partial
from unittest import mock

import django.db
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection, transaction

from games import play
from games.live.audience import Audience
from games.live.threads import writers
from games.models import Hand, Table
from games.protocol.commands import Pass, Play
from games.store import batches, cache, loading, move_queue, pushing, table_queries
from tests.support import send
from tests.support.game import RUN, Game


def dealt():
    game = Game(2)
    game.deal()
    return game


def order(game, seat, action, step=0, id="x"):
    position = {"id": id, "hand": game.table.hand_id, "step": step}
    command = Pass(**position) if action == "pass" else Play(cards=action, **position)
    sender = play.Sender(game.users[seat].pk)
    return batches.Order(game.code, partial(play.obey, sender=sender, command=command))


def log_of(game):
    return [entry[:2] for entry in Hand.objects.get(table__code=game.code).log]


@pytest.fixture
def pushed(monkeypatch):
    codes = []
    monkeypatch.setattr(pushing, "send", lambda code, _: codes.append(code))
    return codes


def test_a_move_in_a_batch_leaves_the_rows_that_it_would_have_left_alone(traveller, pushed):
    alone, *together = dealt(), dealt(), dealt()
    traveller.shift(2.5)
    pushed.clear()
    assert batches.store([order(game, 0, "3s") for game in together]) == [True, True]
    assert pushed == [game.code for game in together]
    alone.act(0, "3s", command_id="x")

    def rows(game):
        table = Table.objects.filter(code=game.code).values()[0]
        own = ("id", "code", "hand_id", "server_seed")
        hand = Hand.objects.filter(table__code=game.code).values("log", "seconds")[0]
        return {name: value for name, value in table.items() if name not in own}, hand

    for game in together:
        assert rows(game) == rows(alone)
        assert cache.get(game.code) == loading.load(game.code)


def test_a_batch_takes_no_more_statements_for_more_moves(django_assert_max_num_queries):
    orders = [order(dealt(), 0, "3S") for _ in range(4)]
    with django_assert_max_num_queries(1 if connection.vendor == "postgresql" else 4):
        assert all(batches.store(orders))


def test_a_copy_that_another_process_has_overtaken_stores_nothing(pushed):
    game, other = dealt(), dealt()
    before = cache.get(game.code)
    game.acts("4S")
    cache.keep(before)
    pushed.clear()
    assert batches.store([order(game, 0, "3S"), order(other, 0, "3S")]) == [False, True]
    assert (log_of(game), log_of(other), pushed) == ([[0, "4S"]], [[0, "3S"]], [other.code])


def test_a_process_whose_player_is_on_turn_reads_ahead_so_that_the_move_goes_in_a_batch(monkeypatch):
    monkeypatch.setattr(writers, "run", lambda work, *arguments: sync_to_async(work)(*arguments))
    game = dealt()
    before = cache.get(game.code)
    game.acts("3S")
    audience = Audience(game.code, "web")
    audience.snapshot = table_queries.snapshot(game.code)
    for user, on_turn in zip(game.users, [False, True], strict=True):
        audience.viewers = [mock.Mock(**{"identity.user_id": user.pk, "line.silent": False})]
        assert audience.has_player_on_turn() == on_turn
    cache.keep(before)
    async_to_sync(audience.read_ahead)()
    assert batches.store([order(game, 1, "pass", step=1)]) == [True]


def test_refusals_repeats_a_second_move_and_the_last_of_a_hand_are_left_to_the_lock():
    refused, repeated, twice, ending, unknown = (dealt() for _ in range(5))
    repeated.act(0, "3S", command_id="x")
    ending.acts(RUN, "pass", "2S", "pass")
    cache.drop(unknown.code)
    orders = [order(refused, 1, "3C"), order(repeated, 0, "3S"), order(twice, 0, "3S")]
    orders += [order(twice, 0, "4S", id="y"), order(ending, 0, "3H", step=4), order(unknown, 0, "3S")]
    assert batches.store(orders) == [False, False, True, False, False, False]
    assert [len(log_of(game)) for game in (refused, repeated, twice, ending, unknown)] == [0, 1, 1, 4, 0]


def test_a_move_from_a_batch_that_is_sent_again_is_made_once():
    game = dealt()
    batches.store([order(game, 0, "3S")])
    cache.drop(game.code)
    send.move(game.code, game.users[0].pk, "x", game.table.hand_id, 0, "3S")
    assert log_of(game) == [[0, "3S"]]


@contextmanager
def held_elsewhere(rows):
    taken, done = threading.Event(), threading.Event()

    def hold():
        with closing(connection), transaction.atomic():
            rows.select_for_update().get()
            taken.set()
            done.wait(60)

    holder = threading.Thread(target=hold)
    holder.start()
    assert taken.wait(60)
    try:
        yield
    finally:
        done.set()
        holder.join()


@pytest.mark.postgres
@pytest.mark.parametrize(("model", "key"), [(Table, "code"), (Hand, "table__code")])
def test_a_row_that_is_held_is_skipped_and_holds_up_no_other(model, key):
    held, free = dealt(), dealt()
    with held_elsewhere(model.objects.filter(**{key: held.code})):
        assert batches.store([order(held, 0, "3S"), order(free, 0, "3S")]) == [False, True]
    assert log_of(held) == [] and held.hand["step"] == 0


def test_the_clock_times_many_out_in_one_batch(wait, monkeypatch):
    games, sizes, write = [dealt() for _ in range(3)], [], batches._write
    monkeypatch.setattr(batches, "_write", lambda rows: sizes.append(len(rows)) or write(rows))
    wait(0)
    for game in games:
        cache.drop(game.code)
    wait(2.5)
    Table.objects.update_with_new_version(deadline=games[0].table.moved_at + 5, due_at=0)
    for game in games:
        table_queries.current(game.code)
    wait(2.5)
    assert sizes == [3] and [log_of(game) for game in games] == [[[0, "timeout"]]] * 3


def test_rows_that_the_database_cannot_write_stop_no_other_tables_clock(wait):
    bad, good = dealt(), dealt()
    hand_id = bad.table.hand_id

    def corrupt(execute, sql, values, *rest):
        if "UPDATE games_hand" in sql and hand_id in values:
            raise django.db.InternalError("missing chunk number 0 for toast value")
        return execute(sql, values, *rest)

    with connection.execute_wrapper(corrupt):
        wait(30)
    assert (bad.table.set_aside, log_of(bad), log_of(good)) == (True, [], [[0, "timeout"]])


def test_a_move_stands_though_its_push_fails(monkeypatch):
    game = dealt()
    monkeypatch.setattr(pushing, "send", lambda *_: 1 / 0)
    assert batches.store([order(game, 0, "3S")]) == [True]


def test_moves_that_wait_together_are_stored_together_and_a_failure_leaves_all_to_the_lock(monkeypatch):
    begun, go_on, sizes, heard = threading.Event(), threading.Event(), [], queue.Queue()

    def store(orders):
        sizes.append(len(orders))
        begun.set()
        go_on.wait(60)
        if len(sizes) == 2:
            raise django.db.OperationalError
        return [True] * len(orders)

    monkeypatch.setattr(batches, "store", store)
    moves = move_queue.MoveQueue(lambda: 0)
    moves.put(batches.Order("LATER", None), heard.put, after=3600)
    moves.put(batches.Order("A", None), heard.put)
    assert begun.wait(60)
    for code in "BCD":
        moves.put(batches.Order(code, None), heard.put)
    go_on.set()
    assert [heard.get(timeout=60) for _ in range(4)] == [True, False, False, False]
    moves.put(batches.Order("E", None), heard.put)
    assert heard.get(timeout=60) is True and sizes == [1, 3, 1]
