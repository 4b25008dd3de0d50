"""Fitting out a Daphne process, whether `serve` or the `daphne` command started it."""

from daphne import http_protocol, ws_protocol
from daphne.server import twisted_loop

from games.live import hub
from tienlen_site import startup
from tienlen_site.web.requests import BoundedRequest
from tienlen_site.web.sockets import BoundedSocket


def fit_out() -> None:
    startup.raise_open_file_limit()
    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
    # Daphne sends no lifespan events, and the clock must hear from this process before any socket opens.
    twisted_loop.call_soon(hub.current)
