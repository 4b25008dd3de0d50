"""What Celery does for every table. Each task may be lost, late or doubled without harm."""

from celery import shared_task

from games import registry
from games.plumbing import jobs, tallies
from games.seated_bots import bot_turns
from games.store import seats, settlement, sweep, writer
from games.store.tasks import briefly


@shared_task(name="games.sweep")
def sweep_tables(until: float | None = None) -> None:
    with briefly():
        sweep.sweep(until)
        if until is None:
            for feature in registry.features():
                for look in feature.each_second:
                    look()
            tallies.store()


@shared_task(name="games.settle")
def settle(code: str) -> None:
    with briefly():
        settlement.settle(code)


@shared_task(name="games.think")
def think(code: str, hand_id: str, step: int, seat: int) -> None:
    bot_turns.begin(code, hand_id, step, seat)


@shared_task(name="games.refresh")
def refresh(user_id: int) -> None:
    """No sweep makes up for this task, so it comes back to a table that is held."""
    with briefly():
        try:
            seats.refresh_now(user_id)
        except writer.Busy:
            jobs.queue("games.refresh", user_id, after=1)
