"""Daphne's WebSocket, with bounds. Its own reads as fast as a client sends, and buffers without end."""

import logging
import time
from typing import Any

from daphne.server import twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import tcp

from games.protocol.parsing import FRAME_CHARACTERS
from tienlen_site.web import frames, limits

log = logging.getLogger(__name__)

ROUND_STEPS = 2 * limits.ROUND_FRAMES  # Autobahn takes one step for a header, and one for a payload.
KEPT_BYTES = 4 * (FRAME_CHARACTERS + 2)  # enough that a message cut to this is still too long


class Backlog:
    """A Twisted producer that counts the bytes written since the client fell behind."""

    def __init__(self) -> None:
        self.behind = False
        self.size = 0

    def pauseProducing(self) -> None:
        self.behind = True

    def resumeProducing(self) -> None:
        self.behind, self.size = False, 0

    def stopProducing(self) -> None:
        pass


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    failByDrop = False  # so that a client learns why it was closed
    openHandshakeTimeout = limits.HANDSHAKE_SECONDS
    heard_at = 0.0
    _round_ends = 0.0
    _steps = 0
    _paused = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self._backlog = Backlog()
        self.transport.unregisterProducer()  # the HTTP channel that this socket replaces
        self.transport.registerProducer(self._backlog, True)
        limits.bound_kernel_buffer(self.transport)

    def connectionLost(self, *args: Any) -> None:
        super().connectionLost(*args)
        self.is_closed = None  # Its result is this socket: a cycle that only a full collection would free.

    def onOpen(self) -> None:
        super().onOpen()
        self.heard_at = time.monotonic()

    def check_timeouts(self) -> None:
        """Daphne's own also pings, which games/live/lines.py does instead.

        And it refuses a slow handshake, which reads as "signed out".
        """
        if self.state == self.STATE_OPEN and 0 <= self.server.websocket_timeout < self.duration():
            self.serverClose()

    def ping(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendData(frames.PING)

    def dataReceived(self, data: bytes) -> None:
        if hasattr(self, "handshake_deferred"):
            self._drop("it sent before the handshake was answered")
        elif self.state != self.STATE_CLOSED:
            self.heard_at = time.monotonic()
            self._steps += len(data) // 1024
            between = self._is_between_messages()
            if between and (payload := frames.short_text(data)) and self._take_steps(2):
                self.onMessage(payload, False)
            elif not (between and frames.is_pong(data) and self._take_steps(2)):
                super().dataReceived(data)

    def _is_between_messages(self) -> bool:
        return self.state == self.STATE_OPEN and not (self.data or self.current_frame or self.inside_message)

    def processData(self) -> bool:
        return self._take_steps(1) and bool(super().processData())

    def _take_steps(self, count: int) -> bool:
        """Of parsing. When it must wait, reading stops too, and TCP slows the client down."""
        if self._paused:
            return False
        if (now := time.monotonic()) >= self._round_ends:
            self._round_ends, self._steps = now + limits.ROUND_SECONDS, 0
        self._steps += count
        crowded = self.state == self.STATE_OPEN and self.application_queue.qsize() >= limits.COMMANDS_WAITING
        if crowded or self._steps > ROUND_STEPS:
            self._paused = True
            self.transport.pauseProducing()
            twisted_loop.call_later(self._round_ends - now, self._resume)
            return False
        return True

    def _resume(self) -> None:
        self._paused = False
        self.heard_at = time.monotonic()  # One that is not being read cannot be called silent.
        if self.state != self.STATE_CLOSED:
            self.transport.resumeProducing()
            self.consumeData()

    def onMessageFrame(self, payload: Any) -> None:
        super().onMessageFrame(payload)
        if len(self.message_data) > limits.MESSAGE_FRAGMENTS:
            self._drop("a message had too many fragments")

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.state == self.STATE_OPEN:
            if len(payload) > KEPT_BYTES:
                payload = payload[:KEPT_BYTES].decode(errors="ignore").encode()
            super().onMessage(payload, isBinary)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn would raise for a closing socket, and so cut short a broadcast to the others.
        if self.state == self.STATE_OPEN and isinstance(content, str):
            self.sendData(frames.text_frame(content.encode()))
        elif self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):
            super().serverSend(content, binary)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self._backlog.behind:
            self._backlog.size += len(data)
        if self._backlog.size > limits.UNREAD_BYTES:
            self._drop("it does not read")
        elif rest := self._send_at_once(data):
            super().sendData(rest, *args, **kwargs)

    def _send_at_once(self, data: bytes) -> bytes:
        """Returns what is left. Twisted would queue it all and ask the event loop when it may write."""
        transport = self.transport
        is_plain = (
            self.state == self.STATE_OPEN and isinstance(transport, tcp.Connection) and not transport.TLS
        )
        if not is_plain or not transport.connected or transport.dataBuffer or transport._tempDataLen:
            return data
        sent = transport.writeSomeData(data)
        return data[sent:] if isinstance(sent, int) else data

    def abort(self) -> None:
        self.transport.abortConnection()

    def _drop(self, reason: str) -> None:
        if self.state != self.STATE_CLOSED:
            log.warning("A socket was dropped: %s", reason)
            self.dropConnection(abort=True)
