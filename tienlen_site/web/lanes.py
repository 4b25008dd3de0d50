"""Django gives every request a thread, and so a database connection. This makes requests take turns."""

import asyncio
from typing import Any

from tienlen_site.web import limits

BUSY = "Máy chủ đang bận, bạn thử lại sau ít giây nhé.\nThe site is busy. Please try again in a moment.\n"


class Lane:
    def __init__(self, application: Any, at_once: int) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(at_once)
        self._room = at_once + limits.REQUESTS_WAITING

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not self._room:
            headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": BUSY.encode()})
            return
        self._room -= 1
        try:
            async with self._turns:
                await self._application(scope, receive, send)
        finally:
            self._room += 1


class Lanes:
    """Probes and static files do not queue behind slow pages, nor pages behind long downloads."""

    def __init__(self, application: Any) -> None:
        self._pages = Lane(application, limits.PAGES_AT_ONCE)
        self._downloads = Lane(application, limits.DOWNLOADS_AT_ONCE)
        self._probes = Lane(application, 1)
        self._files = Lane(application, 2)  # These never use the database.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        if path.startswith("/static/"):
            lane = self._files
        elif path.endswith((".csv", ".jsonl", "/export/")):
            lane = self._downloads
        else:
            lane = self._probes if path in ("/healthz", "/metrics") else self._pages
        await lane(scope, receive, send)
