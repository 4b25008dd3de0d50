"""What Celery does. Each task may be lost, late or doubled without harm."""

from celery import shared_task

from games.services import bot_turns, clock, database, settlement


@shared_task(name="games.sweep")
def sweep(until: float | None = None) -> None:
    with database.recovering():
        clock.sweep(until)


@shared_task(name="games.settle")
def settle(code: str) -> None:
    with database.recovering():
        settlement.settle(code)


@shared_task(name="games.think")
def think(code: str, hand_id: str, step: int, seat: int) -> None:
    bot_turns.begin(code, hand_id, step, seat)
