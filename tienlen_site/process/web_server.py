"""The one place where a web process is set up, for `serve` and for the `daphne` command alike."""

import gc
import logging
import sys

from daphne.server import twisted_loop
from django.conf import settings
from django.urls import reverse

from games.live import hub
from tienlen_site.patches import allocator
from tienlen_site.patches.daphne_server import BoundedServer
from tienlen_site.process import startup, workers

log = logging.getLogger(__name__)


class WebServer(BoundedServer):
    runs_clock = True

    def run(self) -> None:
        startup.raise_open_file_limit()
        allocator.configure()
        # A database thread gives up the interpreter at every call, and by default waits 5 ms to get it back.
        sys.setswitchinterval(0.0005)
        if self.runs_clock:
            workers.start_as_threads()
        reverse("lobby")  # This imports every view now, and not while a returning crowd waits.
        # Play stops for each garbage collection, so they skip the loaded code.
        gc.freeze()
        # Daphne sends no lifespan events, and the clock must hear from this process before any socket opens.
        twisted_loop.call_soon(hub.current)
        super().run()


class DaphneCommandServer(WebServer):
    runs_clock = not settings.REDIS_URL

    def run(self) -> None:
        startup.wait_for_servers()
        if self.runs_clock:
            log.warning(
                "REDIS_URL is not set, so Celery cannot serve this process: it runs the clock itself."
            )
        super().run()
