from celery import shared_task

from games.features.reviews import queue
from games.store.tasks import briefly


@shared_task(name="games.review")
def review() -> None:
    with briefly():
        queue.begin()
