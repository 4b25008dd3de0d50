from celery import shared_task

from games.features.daily import days, hard_bot
from games.store.tasks import briefly


@shared_task(name="games.daily")
def daily() -> None:
    with briefly():
        days.current()
        hard_bot.begin()
