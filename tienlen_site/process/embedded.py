"""Celery's worker and beat as threads of the one-process server."""

import threading

from celery.beat import Service

from tienlen_site.celery import app


def start() -> None:
    """The threads end with the process: every task is one transaction, and the sweep redoes what was cut."""
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        prefetch_multiplier=0,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
