"""A bot's move: think, pause like a person, then play. The sweep covers for a failure."""

import logging
import random
import time
from concurrent.futures import ThreadPoolExecutor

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
FAST_PLAY_SECONDS = 0.4  # long enough to see the cards that it covers
FAST_PASS_SECONDS = 0.2
LOCK_SECONDS = 0.2  # All tables' bots share the threads.

# Threads of their own, so that the Celery worker is free for the clock at once.
_players = ThreadPoolExecutor(pool.AT_ONCE, "bots")


def queue(table: Table, event: TurnBegan) -> None:
    if table.hand and table.hand.position is event.hand.position:  # A leaver's turn has already ended.
        for seat in turns.bots_to_ask(table):
            jobs.queue("games.think", table.code, event.hand.id, event.hand.position.step, seat)


def begin(code: str, hand_id: str, step: int, seat: int) -> None:
    _players.submit(_play_logged, code, hand_id, step, seat)


def _play_logged(code: str, hand_id: str, step: int, seat: int) -> None:
    try:
        with database.recovering(), database.patience(LOCK_SECONDS):
            play(code, hand_id, step, seat)
    except Exception as error:
        if not (isinstance(error, Refusal) and error.code in ("stale", "hand_over")):
            log.warning("A bot at table %s made no move: %r", code, error)


def play(code: str, hand_id: str, step: int, seat: int) -> None:
    table = reading.current(code)
    hand = moving.check_position(table, seat, hand_id, step)
    bot = hand.participants[seat]
    assert bot is not None
    action = pool.ask(bot.bot, bots.position_of(hand.record, seat))
    if hand.position.turn == seat or action != rules.PASS:
        time.sleep(max(0, table.moved_at + _pause(table, action) - time.time()))
        writer.change(code, moving.bot_move, seat, hand_id, step, action)


def _pause(table: Table, action: str) -> float:
    if table.fast:
        return FAST_PASS_SECONDS if action == rules.PASS else FAST_PLAY_SECONDS
    return random.uniform(*PAUSE_SECONDS)
