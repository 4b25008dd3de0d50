from celery import shared_task

from games.features.lobby import quick_play
from games.store.tasks import briefly


@shared_task(name="games.gather")
def gather() -> None:
    with briefly():
        quick_play.bring_together()
