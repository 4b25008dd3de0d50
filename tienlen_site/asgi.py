"""The ASGI application: `daphne tienlen_site.asgi:application`."""

import os
import sys

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_site.settings")
pages = get_asgi_application()

from games.live import hub, routing  # noqa: E402  These need Django set up.

application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(routing.urlpatterns)})

# Daphne sends no lifespan events, and the clock must hear from this process before any socket opens.
if daphne := sys.modules.get("daphne.server"):
    daphne.twisted_loop.call_soon(hub.current)
