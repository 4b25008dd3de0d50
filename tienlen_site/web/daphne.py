"""Daphne's server, as `serve` and the `daphne` command both run it."""

import logging
import sys
import time
from typing import Any

from daphne import http_protocol, server, ws_protocol
from daphne.server import twisted_loop
from twisted.internet import asyncioreactor

from games.live import hub
from tienlen_site.process import allocator, startup
from tienlen_site.web.requests import BoundedRequest
from tienlen_site.web.sockets import BoundedSocket

log = logging.getLogger(__name__)


class Server(server.Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._ending: set[Any] = set()  # the connections whose client or application has ended

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        # Daphne takes this from any client's Daphne-Root-Path header, and Django starts each link with it.
        scope["root_path"] = self.root_path
        queue = super().create_application(protocol, scope)
        if queue is not None:
            task = self.connections[protocol]["application_instance"]
            task.add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if text := message.get("text"):  # Nearly all of them, and the socket knows whether it is still open.
            protocol.serverSend(text)
            return
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_client()

    def protocol_disconnected(self, protocol: Any) -> None:
        if protocol in self.connections:  # A socket with a malformed handshake never was.
            super().protocol_disconnected(protocol)
            self._ending.add(protocol)

    def application_checker(self) -> None:
        """Daphne's own would look at every open socket each second, so it is shown only the ending."""
        everyone = self.connections
        ending = {protocol for protocol in self._ending if protocol in everyone}
        self.connections = {protocol: everyone[protocol] for protocol in ending}
        try:
            self._clean_up()
        finally:
            for protocol in ending - self.connections.keys():
                del everyone[protocol]
            everyone.update(self.connections)
            self.connections, self._ending = everyone, set(self.connections)

    def _clean_up(self) -> None:
        """Daphne's own stops for good at its first error, and every later request is then kept in memory."""
        try:
            super().application_checker()
        except Exception:
            twisted_loop.call_later(1, self.application_checker)
            log.exception("Cleaning up a connection failed")
            for protocol, details in list(self.connections.items()):
                task = details.get("application_instance")
                if task and task.done() and not task.cancelled() and task.exception():
                    self._abandon(protocol)

    def timeout_checker(self) -> None:
        """Daphne's own stops likewise, and no socket is then pinged."""
        twisted_loop.call_later(2, self.timeout_checker)
        for protocol in list(self.connections):
            try:
                protocol.check_timeouts()
            except Exception:
                log.exception("Checking a connection failed")
                protocol.abort()

    def _abandon(self, protocol: Any) -> None:
        del self.connections[protocol]
        protocol.abort()


def configure() -> None:
    startup.raise_open_file_limit()
    allocator.configure()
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
