"""A bot's move: think, pause like a person, then play. The sweep covers for a failure."""

import logging
import random
import time
from concurrent.futures import ThreadPoolExecutor

from games import rules
from games.services import database, moving, thinkers, turns, writer
from games.services.errors import Refusal

log = logging.getLogger(__name__)

PAUSE_SECONDS = (0.7, 1.3)

# Threads of their own, so that the Celery worker is free for the clock at once.
_players = ThreadPoolExecutor(thinkers.AT_ONCE, "bots")


def begin(code: str, hand_id: str, step: int, seat: int) -> None:
    _players.submit(_play_logged, code, hand_id, step, seat)


def _play_logged(code: str, hand_id: str, step: int, seat: int) -> None:
    try:
        with database.recovering():
            play(code, hand_id, step, seat)
    except Exception as error:
        if not (isinstance(error, Refusal) and error.code in ("stale", "hand_over")):
            log.warning("A bot at table %s made no move: %r", code, error)


def play(code: str, hand_id: str, step: int, seat: int) -> None:
    with writer.reading(code) as room:
        moving.check_position(room, seat, hand_id, step, rules.PASS)
        level, view = room.players[seat].bot, turns.view_of(room, seat)
        on_turn = room.position is not None and room.position.turn == seat
        move_at = room.table.moved_at + random.uniform(*PAUSE_SECONDS)
    action = thinkers.ask(level, view)
    if on_turn or action != rules.PASS:
        time.sleep(max(0, move_at - time.time()))
        with writer.editing(code) as room:
            moving.check_position(room, seat, hand_id, step, action)
            turns.apply(room, seat, action, "bot")
