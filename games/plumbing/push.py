"""Telling the web processes, from any thread. A push may be lost: they also poll versions."""

import asyncio
import atexit
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

log = logging.getLogger(__name__)

EVERYONE = "everyone"  # the group of all web processes
BACKLOG = 10_000
SEND_SECONDS = 2

Message = dict[str, Any]


class Outbox:
    """Sends through the channel layer in order, on one event loop, which keeps one connection to Redis."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.name = secrets.token_hex(8)
        self._queue: asyncio.Queue[tuple[str, Message]] = asyncio.Queue()
        self._sending = asyncio.run_coroutine_threadsafe(self._send_all(), loop)

    def put(self, group: str, message: Message) -> None:
        if self._queue.qsize() < BACKLOG:
            self.loop.call_soon_threadsafe(self._queue.put_nowait, (group, message | {"from": self.name}))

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
                    self._queue.task_done()
            self._queue.task_done()

    def close(self) -> None:
        """For an outbox whose loop is its own, from another thread. Waits a while for what is queued."""
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._finish(), self.loop).result(2 * SEND_SECONDS)

    async def _finish(self) -> None:
        await self._queue.join()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


_outbox: Outbox | None = None
_starting = threading.Lock()
_hear: Callable[[Message], object] | None = None
is_only_listener = False  # No other web process is running, by the pulses.


def listen(hear: Callable[[Message], object]) -> None:
    """A web process hears its own pushes directly, and sends on its own loop. Any other gets a thread.

    `hear` is called on whichever thread pushes.
    """
    global _outbox, _hear
    _hear = hear
    _outbox = Outbox(asyncio.get_running_loop()) if settings.REDIS_URL else None


def is_echo(message: Message) -> bool:
    return _outbox is not None and message.get("from") == _outbox.name


def send_here(message: Message) -> None:
    if _hear:
        _hear(message)


def send_elsewhere(group: str, message: Message) -> None:
    global _outbox
    if not settings.REDIS_URL:
        return
    with _starting:
        if _outbox is None or _outbox.loop.is_closed():
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
            _outbox = Outbox(loop)
            # A command's last push would be lost, and a thread cut off in native code can abort the process.
            atexit.register(_outbox.close)
    _outbox.put(group, message)


def to_everyone(message: Message) -> None:
    send_here(message)
    send_elsewhere(EVERYONE, message)
