"""The Celery application: `celery -A tienlen_site worker` and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_site.settings")

app = Celery("tienlen")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
app.set_default()
