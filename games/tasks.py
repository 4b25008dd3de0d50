"""What Celery does. Each task may be lost, late or doubled without harm."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery import shared_task

from games.bot_players import turns as bot_turns
from games.coach import queue as reviews
from games.daily import days, hard_bot
from games.events import rounds, tables
from games.lobby import quick_play
from games.plumbing import database, tallies
from games.store import seats, settlement, writer
from games.store.sweep import sweep as sweep_tables

TABLE_SECONDS = 0.2


@contextmanager
def _briefly() -> Iterator[None]:
    """The worker also runs the clock, so a table that is held is left to a later sweep."""
    with database.recovering(), database.patience(TABLE_SECONDS), suppress(writer.Busy):
        yield


@shared_task(name="games.sweep")
def sweep(until: float | None = None) -> None:
    with _briefly():
        sweep_tables(until)
        if until is None:
            rounds.queue_due()
            tallies.store()


@shared_task(name="games.settle")
def settle(code: str) -> None:
    with _briefly():
        settlement.settle(code)


@shared_task(name="games.think")
def think(code: str, hand_id: str, step: int, seat: int) -> None:
    bot_turns.begin(code, hand_id, step, seat)


@shared_task(name="games.refresh")
def refresh(user_id: int) -> None:
    with _briefly():
        seats.refresh_player(user_id)


@shared_task(name="games.gather")
def gather() -> None:
    with _briefly():
        quick_play.bring_together()


@shared_task(name="games.drive_event")
def drive_event(event_id: int) -> None:
    with _briefly():
        tables.drive(event_id)


@shared_task(name="games.review")
def review() -> None:
    with _briefly():
        reviews.begin()


@shared_task(name="games.daily")
def daily() -> None:
    with _briefly():
        days.current()
        hard_bot.begin()
