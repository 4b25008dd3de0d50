"""What the hard bot nets from the player's seat: worked out once a day, a deal at a time."""

import logging
import threading
from dataclasses import replace
from datetime import timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games import bots, rules
from games.bot_players import pool
from games.models import DailyDeal
from games.play import clock, series
from games.plumbing import database, jobs

log = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)  # After this long at one deal, any process may start that deal again.
OTHERS = {seat: series.BOT_LEVEL for seat in range(series.SEATS) if seat != series.PLAYER_SEAT}

_working = threading.Lock()


def ask_for(deal: DailyDeal) -> None:
    """With a day's first try, so that a site where nobody plays does no such work."""
    if not (deal.hard_nets or deal.hard_due_at):
        DailyDeal.objects.filter(pk=deal.pk, hard_nets=[], hard_due_at=None).update(
            hard_due_at=timezone.now()
        )
        jobs.queue("games.daily")


def begin() -> None:
    """On a thread of its own, so that the Celery worker is free for the clock."""
    if not _working.locked() and _due().exists():
        threading.Thread(target=_work_logged, name="daily", daemon=True).start()


def _work_logged() -> None:
    if not _working.acquire(blocking=False):
        return
    try:
        with database.recovering():
            work()
    except Exception as error:  # Its words could name cards.
        log.warning("The hard bot's daily deal is left to a later look: %s", type(error).__name__)
    finally:
        _working.release()
        connection.close()


def _due() -> QuerySet[DailyDeal]:
    return DailyDeal.objects.filter(hard_due_at__lte=timezone.now())


def work() -> None:
    while deal := _due().order_by("-day").first():
        until = timezone.now() + LEASE
        with database.writing():
            claimed = _due().filter(pk=deal.pk, hard_due_at=deal.hard_due_at).update(hard_due_at=until)
        if claimed:
            record = series.record_of(deal.server_seed, str(deal), len(deal.hard_nets) + 1)
            nets = [*deal.hard_nets, net_of(record)]
            with database.writing():  # Nothing, if another process has taken over.
                DailyDeal.objects.filter(pk=deal.pk, hard_due_at=until).update(
                    hard_nets=nets, hard_due_at=timezone.now() if len(nets) < series.DEALS else None
                )


def net_of(record: rules.Record) -> int:
    position = record.replay()
    while (result := position.result()) is None:
        if action := _next_action(record, position):
            position = position.apply(*action)
            record = replace(record, actions=(*record.actions, action))
        else:
            position = position.close_last_call()
    return result.net[series.PLAYER_SEAT]


def _next_action(record: rules.Record, position: rules.Position) -> tuple[int, str] | None:
    """In a table's order: the bots' chops, the player's, and then whoever is on turn."""
    if chop := clock.first_chop(record, OTHERS):
        return chop
    seat, turn = series.PLAYER_SEAT, position.turn
    action = pool.advise(bots.position_of(record, seat)) if position.legal_plays(seat) else rules.PASS
    if turn == seat or action != rules.PASS:
        return seat, action
    return None if turn is None else (turn, bots.choose(OTHERS[turn], bots.position_of(record, turn)))
