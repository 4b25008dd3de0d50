"""Fitting out a Daphne process, whether `serve` or the `daphne` command started it."""

import gc
import sys

from daphne import http_protocol, ws_protocol
from daphne.server import twisted_loop

from games.live import hub
from tienlen_site import startup
from tienlen_site.web.requests import BoundedRequest
from tienlen_site.web.sockets import BoundedSocket


def fit_out() -> None:
    startup.raise_open_file_limit()
    # A database thread gives up the interpreter at every call, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.001)
    gc.set_threshold(2000, 5, 2000)  # A full collection walks every socket's objects while all play waits.
    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
    # Daphne sends no lifespan events, and the clock must hear from this process before any socket opens.
    twisted_loop.call_soon(hub.current)
