"""Queueing Celery tasks on commit. The sweep is the safety net for any that is lost."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app
from django.db import transaction

log = logging.getLogger(__name__)

# A thread of its own, so that a slow or absent broker never holds up a move.
_sender = ThreadPoolExecutor(1, "jobs")


def queue(task: str, *args: object, after: float | None = None, expires: float | None = None) -> None:
    """In seconds: `after` is a delay, and a task that has not begun when it `expires` is dropped."""
    transaction.on_commit(lambda: _sender.submit(_send, task, args, after, expires), robust=True)


def _send(task: str, args: tuple[object, ...], after: float | None, expires: float | None) -> None:
    try:
        current_app.send_task(task, args, countdown=after, expires=expires, retry=False, ignore_result=True)
    except Exception as error:
        log.warning("%s was left to the sweep: %s", task, error)
