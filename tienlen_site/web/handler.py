"""Django for answers that are made whole, in one trip to a thread that is kept.

Django's own handler starts a thread for each request, opens SQLite again there, and goes to and fro between
it and the event loop a dozen times. Each time, a busy loop keeps it waiting.
"""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connections
from django.http import HttpResponseBase
from django.urls import set_script_prefix

_threads = ThreadPoolExecutor(16, "page")  # More than the queues let in at once.


class WholeAnswers(ASGIHandler):
    def __init__(self, turn: Callable[[], AbstractContextManager[object]] = nullcontext) -> None:
        """Each answer is made inside a `turn()`."""
        self._turn = turn
        self.load_middleware()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            loop, context = asyncio.get_running_loop(), contextvars.Context()
            response = await loop.run_in_executor(_threads, context.run, self._answer, scope, body)
        await self.send_response(response, send)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with self._turn():
            set_script_prefix(get_script_prefix(scope))
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            response.close()  # This gives the database connection back to its pool.
        assert not response.streaming, "A download's route must be known to RequestQueues."
        return response


class Downloads(ASGIHandler):
    """Django's own, with a thread for each request.

    Django does not close a response whose client has left. So a view puts what it holds on the stack
    `scope["held"]`, which is closed however the request ends.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with ExitStack() as held:
            async with ThreadSensitiveContext():
                try:
                    await super().__call__(scope | {"held": held}, receive, send)
                finally:  # Django cleans nothing up after a broken stream, and would keep SQLite open.
                    await sync_to_async(connections.close_all)()
