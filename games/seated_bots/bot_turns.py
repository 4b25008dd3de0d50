"""A bot's move: think, pause like a person, then play. The sweep covers for a failure.

The web process that began the turn sees it through. Any other leaves it to a task.
"""

import logging
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from games import bots, rules
from games.bots import characters
from games.play import kinds, moving, turns
from games.play.events import BotWasLate, TurnBegan
from games.play.people import pace
from games.play.table import Table
from games.plumbing import database, jobs, tallies
from games.refusals import Refusal
from games.seated_bots import pool
from games.store import move_queue, table_queries, writer
from games.store.batches import Order

log = logging.getLogger(__name__)

PAUSE_SECONDS = (0.7, 1.3)
# With one person there is nobody to wait for. These are the least seconds for a move, and those for which
# a play can be read before it is covered or its trick is cleared.
SOLO_PACE = (0.35, 0.8)
FAST_PACE = (0.15, 0.5)
LOCK_SECONDS = 0.2  # All tables' bots share the threads.
SEARCH_BY_SECONDS = 0.5  # A hard bot that has waited this long for the processor moves without a search.

# The ways in which a bot gives way, as the metrics name them.
NO_SEARCH, NO_ANSWER, LATE = FALLBACKS = ("no_search", "no_answer", "late")

# Threads of their own, so that neither the moves nor the clock wait for a bot.
_players = ThreadPoolExecutor(2, "bots")
_searchers = ThreadPoolExecutor(pool.SEARCHES_AT_ONCE, "searching bots")
# Hard bots for which the table waits have their own queues: one if they search, and one if they do not.
_patient = {quirk: ThreadPoolExecutor(1, "patient bots") for quirk in ("", characters.NO_SEARCH)}
_queued: set[tuple[str, int]] = set()  # their turns, by hand and step


def queue(table: Table, event: TurnBegan) -> None:
    if table.hand and table.hand.position is event.hand.position:  # A leaver's turn has already ended.
        for seat in turns.bots_to_ask(table):
            if move_queue.current:
                database.after_commit(_start, table, seat)
            else:
                jobs.queue("games.think", table.code, event.hand.id, event.hand.position.step, seat)


def count_late(table: Table, event: BotWasLate) -> None:
    database.after_commit(tallies.add, LATE)


def begin(code: str, hand_id: str, step: int, seat: int) -> None:
    _submit(code, lambda: _start(_table_at(code, hand_id, step, seat), seat))


def _table_at(code: str, hand_id: str, step: int, seat: int) -> Table:
    table = table_queries.current(code)
    moving.check_position(table, seat, hand_id, step)
    return table


def _start(table: Table, seat: int) -> None:
    character = characters.of(_bot(table, seat))
    if character.level != "hard":
        _submit(table.code, partial(play, table, seat))
    elif kinds.of(table).waits_for_bots:
        _queue_once(table, seat, _patient[character.quirk])
    else:
        _submit(table.code, partial(_search, table, seat, time.monotonic()), _searchers)


def _queue_once(table: Table, seat: int, threads: ThreadPoolExecutor) -> None:
    """The clock asks again for a turn that takes long, which must not make the queue longer still."""
    assert table.hand is not None
    turn = table.hand.id, table.hand.position.step

    def play_if_still_wanted() -> None:
        try:
            if turns.is_running(now := _table_at(table.code, *turn, seat)):
                play(now, seat)
        finally:
            _queued.discard(turn)

    if turn not in _queued:
        _queued.add(turn)
        _submit(table.code, play_if_still_wanted, threads)


def _search(table: Table, seat: int, queued_at: float) -> None:
    if time.monotonic() - queued_at < SEARCH_BY_SECONDS:
        play(table, seat)
    else:
        _submit(table.code, partial(play, table, seat, search=False))


def _submit(code: str, work: Callable[[], object], threads: ThreadPoolExecutor = _players) -> None:
    with suppress(RuntimeError):  # The process is stopping.
        threads.submit(_run_logged, code, work)


def _run_logged(code: str, work: Callable[[], object]) -> None:
    try:
        with database.recovering(), database.lock_timeout(LOCK_SECONDS):
            work()
    except Exception as error:
        if not (isinstance(error, Refusal) and error.code in ("stale", "hand_over")):
            log.warning("A bot at table %s made no move: %r", code, error)


def play(table: Table, seat: int, *, search: bool = True) -> None:
    hand = table.hand
    assert hand is not None
    action = _think(table, seat, search)
    if hand.position.turn != seat and action == rules.PASS:
        return
    change = partial(moving.bot_move, seat=seat, hand_id=hand.id, step=hand.position.step, action=action)
    due_at = _due_at(table, hand.position.apply(seat, action))
    _move_after(due_at - time.time(), Order(table.code, change))


def _bot(table: Table, seat: int) -> str:
    bot = table.hand.participants[seat] if table.hand else None
    assert bot is not None
    return bot.bot


def _think(table: Table, seat: int, search: bool) -> str:
    assert table.hand is not None
    if not table.hand.position.legal_plays(seat):
        return rules.PASS
    view, patient = bots.position_of(table.hand.record, seat), kinds.of(table).waits_for_bots
    try:
        action = pool.ask(_bot(table, seat), view, search=search, patient=patient)
    except pool.NoAnswer as error:
        tallies.add(NO_ANSWER)
        if patient:  # Nobody stands in. The clock asks again.
            raise
        log.warning("The normal bot stands in at table %s: %s", table.code, error)
        return pool.ask("normal", view)
    if not search:
        tallies.add(NO_SEARCH)
    return action


def _move_after(seconds: float, order: Order) -> None:
    """A bot that slept in one of the shared threads would hold up the bots of other tables."""

    def under_lock() -> None:
        writer.change(order.code, order.change)

    def unless_stored(stored: bool) -> None:
        if not stored:
            _submit(order.code, under_lock)

    if move_queue.current:
        move_queue.current.put(order, unless_stored, seconds)
    elif seconds > 0:
        timer = threading.Timer(seconds, _submit, (order.code, under_lock))
        timer.daemon = True
        timer.start()
    else:
        under_lock()


def _due_at(table: Table, after: rules.Position) -> float:
    if not pace.is_solo(table):
        return table.moved_at + random.uniform(*PAUSE_SECONDS)
    assert table.hand is not None
    move_seconds, pile_seconds = FAST_PACE if table.fast else SOLO_PACE
    soonest = table.moved_at + move_seconds
    keeps_pile = after.pile == table.hand.position.pile and not after.last_call
    return soonest if keeps_pile else max(soonest, table.piled_at + pile_seconds)
