"""Every request needs a thread and a database connection. This makes requests take turns."""

import asyncio
import re
from typing import Any

from django.conf import settings

from tienlen_site.web import early_errors, limits

BUSY = "Máy chủ đang bận, bạn thử lại sau ít giây nhé.\nThe site is busy. Please try again in a moment.\n"
PASSWORD_FIELD = re.compile(rb'password\d?[="]')  # in a form's body, URL-encoded or in parts


class RequestQueue:
    def __init__(self, application: Any, at_once: int) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(at_once)
        self._room = at_once + limits.REQUESTS_WAITING
        self._running: set[asyncio.Task[None]] = set()  # The event loop holds its tasks only weakly.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not self._room:
            kind, body = early_errors.written(scope["path"], "busy", BUSY)
            headers = [(b"content-type", kind), (b"retry-after", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": body})
            return
        self._room -= 1
        try:
            await self._turns.acquire()
            task = asyncio.create_task(self._serve(scope, receive, send))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
            # Daphne cancels a request 10 s after its client leaves. That cannot stop the view's thread,
            # but it would stop Django from returning the thread's connection to the pool.
            await asyncio.shield(task)
        finally:
            self._room += 1

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await self._application(scope, receive, send)
        finally:
            self._turns.release()


class RequestQueues:
    """Probes and static files do not queue behind slow pages, nor pages behind downloads or sign-ins.
    Nor do players' pages and visitors' queue behind each other.

    Of PostgreSQL's 19 pooled connections, sockets keep 6 and bots 2. The rest are for 6 pages,
    1 password, 1 mail, 2 downloads and 1 probe.
    """

    def __init__(self, pages: Any, *, passwords: Any, quick: Any, streaming: Any) -> None:
        self._pages = RequestQueue(pages, limits.PAGES_AT_ONCE)
        self._visitors = RequestQueue(pages, limits.VISITORS_PAGES_AT_ONCE)
        self._passwords = RequestQueue(passwords, limits.PASSWORDS_AT_ONCE)
        self._downloads = RequestQueue(streaming, limits.DOWNLOADS_AT_ONCE)
        self._mail = RequestQueue(quick, 1)  # A mail server may hang.
        self._probes = RequestQueue(quick, 1)
        self._files = RequestQueue(quick, 2)  # These never use the database.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        if path.startswith("/static/"):
            queue = self._files
        elif path.endswith((".csv", ".xlsx", ".jsonl", "/export/")):
            queue = self._downloads
        elif scope["method"] == "POST" and path == "/accounts/password/reset/":
            queue = self._mail
        elif scope["method"] == "POST":
            # The path does not tell: an invitation's form has a password only at a table for chips.
            first = await receive()
            queue = self._passwords if PASSWORD_FIELD.search(first.get("body", b"")) else self._pages
            receive = _starting_with(first, receive)
        elif path in ("/healthz", "/metrics"):
            queue = self._probes
        else:
            queue = self._pages if _seems_signed_in(scope) else self._visitors
        await queue(scope, receive, send)


def _seems_signed_in(scope: Any) -> bool:
    """Unchecked, since it only decides the order."""
    cookie = f"{settings.SESSION_COOKIE_NAME}=".encode()
    return any(
        name == b"authorization" or (name == b"cookie" and cookie in value)
        for name, value in scope["headers"]
    )


def _starting_with(first: Any, receive: Any) -> Any:
    unread = [first]

    async def again() -> Any:
        return unread.pop() if unread else await receive()

    return again
