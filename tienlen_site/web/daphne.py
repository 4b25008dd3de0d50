"""Daphne's server, as `serve` and the `daphne` command both run it."""

import asyncio
import logging
import sys
import time
from functools import partial
from typing import Any

from daphne import http_protocol, server, ws_protocol
from daphne.server import twisted_loop
from twisted.internet import asyncioreactor

from games.live import hub
from tienlen_site.process import allocator, startup, warming
from tienlen_site.web.requests import BoundedRequest
from tienlen_site.web.sockets import BoundedSocket

log = logging.getLogger(__name__)

TIMEOUT_CHECK_SECONDS = 5


class Server(server.Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        # Daphne takes this from any client's Daphne-Root-Path header, and Django starts each link with it.
        scope["root_path"] = self.root_path
        if scope["type"] == "websocket":
            scope["transport"] = protocol  # for games/live/lines.py
        queue = super().create_application(protocol, scope)
        if queue is not None:
            task = self.connections[protocol]["application_instance"]
            task.add_done_callback(partial(self._application_ended, protocol))
        return queue

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if text := message.get("text"):  # Nearly all of them, and the socket knows whether it is still open.
            protocol.serverSend(text)
            return
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_client()

    def application_checker(self) -> None:
        """Daphne's own looks at every socket each second, and stops for good at its first error.

        The next two methods do its work instead, as each connection ends.
        """

    def protocol_disconnected(self, protocol: Any) -> None:
        details = self.connections.get(protocol)  # A socket with a malformed handshake has none.
        if details is None or "disconnected" in details:
            return
        super().protocol_disconnected(protocol)
        if (task := details.get("application_instance")) and not task.done():
            last_chance = twisted_loop.call_later(self.application_close_timeout, _cut_short, task)
            task.add_done_callback(lambda _: last_chance.cancel())
        else:
            del self.connections[protocol]

    def _application_ended(self, protocol: Any, task: "asyncio.Task[None]") -> None:
        if error := None if task.cancelled() else task.exception():
            log.error("Exception inside application: %s", error, exc_info=error)
        if protocol not in self.connections or "disconnected" in self.connections[protocol]:
            self.connections.pop(protocol, None)
        elif error:
            try:
                protocol.handle_exception(error)
            except Exception:
                log.exception("Cleaning up a connection failed")
                self.connections.pop(protocol, None)
                protocol.abort()

    def timeout_checker(self) -> None:
        """Daphne's own stops likewise, and no connection then times out."""
        twisted_loop.call_later(TIMEOUT_CHECK_SECONDS, self.timeout_checker)
        for protocol in list(self.connections):
            try:
                protocol.check_timeouts()
            except Exception:
                log.exception("Checking a connection failed")
                protocol.abort()


def _cut_short(task: "asyncio.Task[None]") -> None:
    log.warning("An application took too long to shut down after its client left, and was cancelled")
    task.cancel()


def configure() -> None:
    startup.raise_open_file_limit()
    allocator.configure()
    warming.load_code()
    # A database thread gives up the interpreter at every call, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    server.reactor.seconds = time.monotonic  # Twisted's timers would stall when the wall clock steps back.
    # Twisted makes a logging context for every read, which nothing here uses.
    vars(asyncioreactor)["callWithLogger"] = lambda _socket, work, *arguments: work(*arguments)
    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
    if command := sys.modules.get("daphne.cli"):
        command.CommandLineInterface.server_class = Server
    # Daphne sends no lifespan events, and the clock must hear from this process before any socket opens.
    twisted_loop.call_soon(hub.current)
