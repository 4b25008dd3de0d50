"""/healthz and /metrics. They are answered first, since a probe comes by plain HTTP to any host name."""

import time

import django.db
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from games.models import Pulse

CLOCK_SECONDS = 10


class Probes(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if request.path_info == "/healthz":
                return _health()
            if request.path_info == "/metrics":
                return _metrics(request)
        except django.db.Error:
            return _line("The database does not answer.", 503)
        return None


def _health() -> HttpResponse:
    if Pulse.objects.filter(name=Pulse.CLOCK, at__gte=time.time() - CLOCK_SECONDS).exists():
        return _line("ok", 200)
    return _line("The clock is not ticking: check Redis, the Celery worker and beat.", 503)


def _metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        return _line("Not found.", 404)
    # Most sites never need prometheus_client, which is slow to import.
    from tienlen_site.operations import metrics

    return _line(metrics.exposition().rstrip(), 200, "text/plain; version=0.0.4")


def _line(text: str, status: int, kind: str = "text/plain") -> HttpResponse:
    headers = {"Cache-Control": "no-store", "Content-Type": f"{kind}; charset=utf-8"}
    return HttpResponse(f"{text}\n", status=status, headers=headers)
