"""/livez, by which a proxy tells a frozen web process from one that waits for the clock or the database."""

from typing import Any

_HEADERS = [(b"content-type", b"text/plain; charset=utf-8"), (b"cache-control", b"no-store")]


class Alive:
    """Answers on the event loop, so that it waits behind no page."""

    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].removeprefix(scope.get("root_path", "")) == "/livez":
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            await send({"type": "http.response.body", "body": b"ok\n"})
        else:
            await self._application(scope, receive, send)
