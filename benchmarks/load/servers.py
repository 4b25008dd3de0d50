"""The product as the benchmark runs it, either way."""

import asyncio
import mmap
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.load.usage import LONGEST_COLLECTION, QUERIES
from harness.proxy import Caddy
from harness.server import Site
from harness.stack import Stack

# Long turns, so that nobody runs out of time while the tables are set up.
ENVIRONMENT = {"DJANGO_SETTINGS_MODULE": "benchmarks.load.settings", "TIENLEN_TURN_SECONDS": "900"}


class Server:
    def __init__(self, site: Any, urls: list[str], pages_url: str) -> None:
        self.site = site
        self.embedded = isinstance(site, Site)
        self.urls = urls  # for sockets
        self.pages_url = pages_url

    @property
    def pids(self) -> dict[str, int]:
        return {"web": self.site.process.pid} if self.embedded else self.site.pids

    @property
    def webs(self) -> dict[str, int]:
        return {name: pid for name, pid in self.pids.items() if name.startswith("web")}

    def queries(self) -> float:
        files = self.site.folder.glob("figures.*")
        return sum(memoryview(file.read_bytes()).cast("d")[QUERIES] for file in files)

    def longest_collection(self) -> float:
        """In any web process, in seconds, since this was last asked."""
        longest = 0.0
        for pid in self.webs.values():
            with (self.site.folder / f"figures.{pid}").open("r+b") as file:
                figures = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
            longest, figures[LONGEST_COLLECTION] = max(longest, figures[LONGEST_COLLECTION]), 0.0
        return longest

    def kill_and_restart(self) -> None:
        if self.embedded:
            self.site.kill()
            self.site.start()
        else:
            self.site.restart(*self.webs)

    async def audit(self) -> None:
        audit = await asyncio.to_thread(self.site.manage, "audit_ledger")
        assert audit.returncode == 0, audit.stdout + audit.stderr

    async def call(self, path: str, *args: object) -> Any:
        return await asyncio.to_thread(self.site.call, path, *args)


@contextmanager
def running(
    mode: str, folder: Path, webs: int, *, pages_apart: bool = False, proxy: bool = False
) -> Iterator[Server]:
    """On the stack, `pages_apart` adds a Daphne for pages, and `proxy` sends sockets through Caddy."""
    with ExitStack() as started:
        started.callback(show_warnings, folder)
        if mode == "embedded":
            site = started.enter_context(Site(folder, **ENVIRONMENT))
            yield Server(site, [site.url], site.url)
            return
        stack = started.enter_context(Stack(folder, webs=webs + pages_apart, **ENVIRONMENT))
        urls = stack.urls[:webs]
        if proxy:
            stack.processes["caddy"] = caddy = Caddy(folder, *(url.rpartition(":")[2] for url in urls))
            stack.start("caddy")
            os.environ["SSL_CERT_FILE"], urls = str(caddy.root_certificate), [caddy.url]
        yield Server(stack, urls, stack.urls[-1])


def show_warnings(folder: Path) -> None:
    lines = (
        line for log in folder.glob("*.log") if log.stem != "redis" for line in log.read_text().splitlines()
    )
    warnings = Counter(
        line.partition(" ")[2] for line in lines if re.search(" (WARNING|ERROR) |given back", line)
    )
    for text, count in warnings.most_common(5):
        print(f"The server logged {count} times: {text}")
