"""The Celery application: `celery -A tienlen_site worker` and `beat`."""

import logging
import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_site.settings")

app = Celery("tienlen")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
app.set_default()

log = logging.getLogger(__name__)


@signals.worker_ready.connect
def _worker_ready(**_: object) -> None:
    log.info("Worker ready")


@signals.beat_init.connect
def _beat_ready(**_: object) -> None:
    log.info("Beat ready")
