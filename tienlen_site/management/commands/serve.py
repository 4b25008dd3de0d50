import asyncio
import logging
import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection
from django.http.request import validate_host

from accounts import links
from backoffice.actions import first_admin
from games import registry
from tienlen_site import environment
from tienlen_site.operations import restore_detection
from tienlen_site.process import data_folder, served_address, startup
from tienlen_site.web import listening, public_address


class Command(BaseCommand):
    help = "Migrates, then serves the whole product in one process: pages, sockets, the clock and settlement."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--url",
            help="the address of a proxy or tunnel on this machine, such as https://cards.example.com",
        )

    def handle(self, *args: Any, host: str, port: int, url: str | None, **options: Any) -> None:
        host = host.strip("[]") or "0.0.0.0"
        url = None if url is None else public_address.parse(url, "--url")
        listener = listening.listen(host, port)
        own_address, port = listener.getsockname()[:2]
        if url:
            public_address.adopt(url, own_address)
        data_folder.claim()
        startup.check_redis()
        if _must_migrate():
            call_command("migrate", verbosity=0, interactive=False)
        restore_detection.check()
        server = _make_server(listener)
        self._announce(host, port, url)
        connection.close()
        server.run()
        # Python would wait for every thread. All that was acknowledged is committed, so none matters.
        logging.shutdown()
        os._exit(0)

    def _announce(self, host: str, port: int, url: str | None) -> None:
        own = "127.0.0.1" if host in listening.EVERYWHERE else listening.in_url(host)
        local = f"http://{own}:{port}"
        self.stdout.write(f"Tiến Lên is at {url or local}/")
        if url:
            self.stdout.write(f"Its proxy or tunnel must lead to {local}")
        if not settings.SECURE_SSL_HOST:  # With an HTTPS --url, every other address leads to that one.
            shared = _allow_network(host) if host in listening.EVERYWHERE else []
            settings.ALLOWED_HOSTS.append(own)
            for address in shared:
                self.stdout.write(f"Friends on your network open http://{address}:{port}/")
            if shared and not settings.BEHIND_PROXY:
                settings.NETWORK_URL = f"http://{shared[0]}:{port}"
        served_address.write(served_address.ServedAddress(url or "", local))
        if path := first_admin.link_path():
            self.stdout.write(f"Make the first admin at {links.configured_site_url() or local}{path}")
        self.stdout.flush()


def _must_migrate() -> bool:
    return (
        startup.needs_migration()
        or any(module.is_due() for module in registry.modules("upgrade"))
        or restore_detection.is_restored_dump()
    )


def _allow_network(host: str) -> list[str]:
    """Returns the addresses of this machine at which others may open the site."""
    shared = listening.shared_addresses(host)
    if not environment.text("TIENLEN_ALLOWED_HOSTS"):
        settings.ALLOWED_HOSTS.extend([*shared, *listening.own_names()])
    return [address for address in shared if validate_host(address, settings.ALLOWED_HOSTS)]


def _make_server(listener: socket.socket) -> Any:
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    # Importing Daphne makes its event loop, which the application must find.
    from daphne.server import reactor

    from tienlen_site.asgi import application
    from tienlen_site.process.web_server import WebServer

    def adopt_listener() -> None:
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)

    server = WebServer(application, ["adopted"], websocket_timeout=-1, ready_callable=adopt_listener)
    server.endpoints = []  # Daphne demands one, but its own way to take a socket knows only IPv4.
    return server
