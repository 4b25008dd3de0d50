"""The site, with faults planted in Daphne's cleaning and checking, and a view of what it still holds."""

import asyncio
import gc
import json

from tienlen_site import asgi
from tienlen_site.web.requests import BoundedRequest
from tienlen_site.web.sockets import BoundedSocket

gc.disable()  # so that only what forms no cycle is freed


def fail(*_):
    raise RuntimeError("a planted fault")


async def application(scope, receive, send):
    request = send.args[0]
    if scope["path"] == "/fault/cleaning":
        request.handle_exception = fail
        fail()
    elif scope["path"] == "/fault/checking":
        request.check_timeouts = fail
    elif scope["path"] == "/fault/application":
        fail()
    elif scope["path"] == "/fault/endless":
        await asyncio.Event().wait()
    elif scope["path"] == "/held":
        kinds = [type(thing) for thing in gc.get_objects()]
        held = {"requests": kinds.count(BoundedRequest), "sockets": kinds.count(BoundedSocket)}
        held["connections"] = len(request.server.connections)
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": json.dumps(held).encode()})
    else:
        await asgi.application(scope, receive, send)
