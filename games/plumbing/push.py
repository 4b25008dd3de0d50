"""Sending to the channel layer from any thread. A push may be lost: web processes also poll versions."""

import asyncio
import logging
import threading
from typing import Any

from channels.layers import get_channel_layer

log = logging.getLogger(__name__)

EVERYONE = "everyone"  # the group of all web processes
BACKLOG = 10_000
SEND_SECONDS = 2

Message = dict[str, Any]


class Outbox:
    """Sends in order on one event loop, which keeps one connection to Redis."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._queue: asyncio.Queue[tuple[str, Message]] = asyncio.Queue()
        self._sending = asyncio.run_coroutine_threadsafe(self._send_all(), loop)

    def put(self, group: str, message: Message) -> None:
        if self._queue.qsize() < BACKLOG:
            self.loop.call_soon_threadsafe(self._queue.put_nowait, (group, message))

    async def _send_all(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        while True:
            group, message = await self._queue.get()
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    await layer.group_send(group, message)
            except Exception as error:
                log.warning("Pushes were dropped: %r", error)
                while not self._queue.empty():
                    self._queue.get_nowait()


_outbox: Outbox | None = None
_starting = threading.Lock()


def use_running_loop() -> None:
    """A web process sends on its own loop. Any other process gets a thread for it."""
    global _outbox
    _outbox = Outbox(asyncio.get_running_loop())


def send(group: str, message: Message) -> None:
    global _outbox
    with _starting:
        if _outbox is None or _outbox.loop.is_closed():
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
            _outbox = Outbox(loop)
    _outbox.put(group, message)


def to_everyone(message: Message) -> None:
    send(EVERYONE, message)
