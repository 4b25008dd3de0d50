"""Noticing a socket whose line has gone silent without closing, as a phone's does in a lift.

A silent socket counts as offline but stays open, so a slow client loses nothing by answering late.
"""

import asyncio
import time
from collections.abc import Iterable
from typing import Protocol

from games.protocol import frames

LOOK_SECONDS = 0.5
# The wait for a pong is counted in looks, not in seconds. While this process is too busy to look, it is also
# too busy to read the pongs, and that is not the clients' fault.
SILENT_LOOKS = 5
DROP_LOOKS = 80
# A socket is pinged after this long without a byte from it. Pings cost, so few are watched closely.
DEAL_PING_SECONDS = 1.5  # It may be dealt in without another word.
PLAYER_PING_SECONDS = 4
PING_SECONDS = 20
SHORTEST_HEARTBEAT_SECONDS = 3
WRITES_AT_ONCE = 100


class Transport(Protocol):
    """What the web server puts in a socket's scope, since ASGI has no pings."""

    heard_at: float  # by the steady clock

    def ping(self) -> None: ...

    def abort(self) -> None: ...


class Line:
    __slots__ = (
        "_looks",
        "_ping_seconds",
        "_pinged_at",
        "_transport",
        "due_at",
        "heartbeat_seconds",
        "sent_at",
    )

    def __init__(self, transport: Transport | None) -> None:
        self._transport = transport
        self._ping_seconds: float = PING_SECONDS
        self._pinged_at = 0.0
        self._looks = 0  # since the ping that is not yet answered, counting the one that sent it
        self.sent_at = time.monotonic()
        self.heartbeat_seconds: int | None = None  # if the client has asked for heartbeats
        self.due_at = 0.0  # Before this time, a look would find nothing to do.

    def ping_after(self, seconds: float) -> None:
        """Sets how long the line may be quiet."""
        if seconds != self._ping_seconds:
            self._ping_seconds, self.due_at = seconds, 0

    def quiet_seconds(self, now: float) -> float:
        return now - self._transport.heard_at if self._transport else 0

    @property
    def silent(self) -> bool:
        return self._looks > SILENT_LOOKS and self._owes_pong()

    def last_heard(self) -> float:
        """As a Unix time."""
        return time.time() - self.quiet_seconds(time.monotonic())

    def look(self) -> bool:
        """Counts the wait for a pong. Returns whether the line has just gone silent, or just come back."""
        if not self._looks:
            return False
        was_silent = self._looks > SILENT_LOOKS
        self._looks = self._looks + 1 if self._owes_pong() else 0
        if self._transport and self._looks == DROP_LOOKS:
            self._transport.abort()
        return self.silent != was_silent

    def ping_if_quiet(self, now: float) -> bool:
        """Returns whether it did: one ping at a time is enough."""
        if self._looks or not self._transport or self.quiet_seconds(now) < self._ping_seconds:
            return False
        self._looks, self._pinged_at = 1, time.monotonic()
        self._transport.ping()
        return True

    def needs_heartbeat(self, now: float) -> bool:
        seconds = self.heartbeat_seconds
        return seconds is not None and now - self.sent_at >= seconds and not self.silent

    def plan_next_look(self, now: float) -> None:
        """Whatever is heard or sent meanwhile can only put off the next ping or heartbeat."""
        self.due_at = 0 if self._looks else now - self.quiet_seconds(now) + self._ping_seconds
        if self.heartbeat_seconds is not None:
            self.due_at = min(self.due_at, self.sent_at + self.heartbeat_seconds)

    def _owes_pong(self) -> bool:
        return self._transport is not None and self._transport.heard_at < self._pinged_at


class Watched(Protocol):
    line: Line

    def line_changed(self) -> None: ...

    async def send_frame(self, frame: frames.Frame) -> None: ...


async def look_at(sockets: Iterable[Watched]) -> None:
    now, writes = time.monotonic(), 0
    for socket in [socket for socket in sockets if socket.line.due_at <= now]:
        line = socket.line
        if line.look():
            socket.line_changed()
        writes += line.ping_if_quiet(now)
        if line.needs_heartbeat(now):
            await socket.send_frame(frames.Heartbeat())
            writes += 1
        line.plan_next_look(now)
        if writes >= WRITES_AT_ONCE:  # Sockets that came together, as after a restart, are due together.
            writes = 0
            await asyncio.sleep(0)
