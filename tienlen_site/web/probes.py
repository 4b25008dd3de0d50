"""/healthz, /metrics and a socket for `doctor`. A probe may come by plain HTTP, to any host name."""

import shutil
import time
from typing import Any

import django.db
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from games.live import identity
from games.models import Pulse
from games.plumbing import pulses
from tienlen_site.web.forwarding import headers_of
from tienlen_site.web.public_address import as_origin

CLOCK_SECONDS = 10
FULL_BYTES = 1024 * 1024
# These tell `doctor` which web process answered, and at what address and by whom it believes it was asked.
PROCESS, ADDRESS, CLIENT = "Tienlen-Process", "Tienlen-Address", "Tienlen-Client"
SOCKET_PATH, WRONG_ORIGIN = "ws/probe/", "wrong origin"


class Probes(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path_info not in ("/healthz", "/metrics"):
            return None
        try:
            response = _health() if request.path_info == "/healthz" else _metrics(request)
        except django.db.Error:
            response = _line("The database does not answer.", 503)
        response[PROCESS] = pulses.this_server
        response[ADDRESS] = as_origin(f"{request.scheme}://{request.headers.get('Host', '')}") or ""
        response[CLIENT] = request.META.get("REMOTE_ADDR", "")
        return response


async def probe_socket(scope: Any, receive: Any, send: Any) -> None:
    """Says one word and closes. A refusal would prove nothing, since a proxy's looks the same."""
    await receive()
    word = pulses.this_server if identity.is_same_site(headers_of(scope)) else WRONG_ORIGIN
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": word})
    await send({"type": "websocket.close"})


def _health() -> HttpResponse:
    if Pulse.objects.filter(name=Pulse.CLOCK, at__gte=time.time() - CLOCK_SECONDS).exists():
        return _line("ok", 200)
    return _line(f"The clock is not ticking: {_cause()}.", 503)


def _cause() -> str:
    if not settings.DATABASE_URL and shutil.disk_usage(settings.DATA).free < FULL_BYTES:
        return "the disk that holds TIENLEN_DATA is full"
    webs = Pulse.objects.exclude(name=Pulse.CLOCK).values_list("at", flat=True)
    if webs and max(webs) < time.time() - CLOCK_SECONDS / 2:  # not even this process's own pulse
        return "the database takes no writes; it may be full, read-only or locked"
    return "check Redis, the Celery worker and beat" if settings.REDIS_URL else "see the server's log"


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
