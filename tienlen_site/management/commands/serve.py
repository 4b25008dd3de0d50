import asyncio
import gc
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tienlen_site import embedded


class Command(BaseCommand):
    help = "Migrates, then serves the whole product in one process: pages, sockets, the clock and settlement."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            listener = socket.create_server((host, port), backlog=4096)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None
        listener.setblocking(False)
        _migrate()
        if sys.platform != "win32":
            import uvloop

            asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        # Importing Daphne makes its event loop, which the application must find.
        from daphne.server import Server

        from tienlen_site.asgi import application

        if host not in settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS.append(host)
        embedded.start()
        gc.freeze()
        self.stdout.write(f"Tiến Lên is at http://{host}:{port}/")
        self.stdout.flush()
        server = Server(application, [f"fd:fileno={listener.detach()}"], websocket_timeout=-1)
        server.run()


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)
    connection.close()
