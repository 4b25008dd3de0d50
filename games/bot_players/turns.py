"""A bot's move: think, pause like a person, then play. The sweep covers for a failure."""

import logging
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from games import bots, rules
from games.bot_players import pool
from games.play import moving, turns
from games.play.events import TurnBegan
from games.play.table import Table
from games.plumbing import database, jobs
from games.refusals import Refusal
from games.store import reading, writer

log = logging.getLogger(__name__)

PAUSE_SECONDS = (0.7, 1.3)
FAST_PAUSE_SECONDS = 0.15
FAST_PILE_SECONDS = 0.5  # Long enough to read a play, before it is covered or its trick is cleared.
LOCK_SECONDS = 0.2  # All tables' bots share the threads.

# Threads of their own, so that the Celery worker is free for the clock at once.
_players = ThreadPoolExecutor(pool.AT_ONCE, "bots")


def queue(table: Table, event: TurnBegan) -> None:
    if table.hand and table.hand.position is event.hand.position:  # A leaver's turn has already ended.
        for seat in turns.bots_to_ask(table):
            jobs.queue("games.think", table.code, event.hand.id, event.hand.position.step, seat)


def begin(code: str, hand_id: str, step: int, seat: int) -> None:
    _submit(code, partial(play, code, hand_id, step, seat))


def _submit(code: str, work: Callable[[], object]) -> None:
    with suppress(RuntimeError):  # The process is stopping.
        _players.submit(_run_logged, code, work)


def _run_logged(code: str, work: Callable[[], object]) -> None:
    try:
        with database.recovering(), database.patience(LOCK_SECONDS):
            work()
    except Exception as error:
        if not (isinstance(error, Refusal) and error.code in ("stale", "hand_over")):
            log.warning("A bot at table %s made no move: %r", code, error)


def play(code: str, hand_id: str, step: int, seat: int) -> None:
    table = reading.current(code)
    hand = moving.check_position(table, seat, hand_id, step)
    bot = hand.participants[seat]
    assert bot is not None
    action = pool.ask(bot.bot, bots.position_of(hand.record, seat))
    if hand.position.turn != seat and action == rules.PASS:
        return

    def move() -> None:
        writer.change(code, moving.bot_move, seat, hand_id, step, action)

    if (pause := _due_at(table, hand.position.apply(seat, action)) - time.time()) > 0:
        _submit_after(pause, code, move)
    else:
        move()


def _submit_after(seconds: float, code: str, work: Callable[[], object]) -> None:
    """A bot that slept in one of the shared threads would hold up the bots of other tables."""
    timer = threading.Timer(seconds, _submit, (code, work))
    timer.daemon = True
    timer.start()


def _due_at(table: Table, after: rules.Position) -> float:
    if not table.fast:
        return table.moved_at + random.uniform(*PAUSE_SECONDS)
    assert table.hand is not None
    soonest = table.moved_at + FAST_PAUSE_SECONDS
    keeps_pile = after.pile == table.hand.position.pile and not after.last_call
    return soonest if keeps_pile else max(soonest, table.piled_at + FAST_PILE_SECONDS)
