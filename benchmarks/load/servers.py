"""The product as the benchmark runs it, either way."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.server import Site
from harness.stack import Stack

# Long turns, so that nobody runs out of time while the tables are set up.
ENVIRONMENT = {"DJANGO_SETTINGS_MODULE": "benchmarks.load.settings", "TIENLEN_TURN_SECONDS": "900"}


class Server:
    def __init__(self, site: Any) -> None:
        self.site = site
        self.embedded = isinstance(site, Site)
        self.urls: list[str] = [site.url] if self.embedded else site.urls

    @property
    def pids(self) -> dict[str, int]:
        return {"web": self.site.process.pid} if self.embedded else self.site.pids

    @property
    def webs(self) -> dict[str, int]:
        return {name: pid for name, pid in self.pids.items() if name.startswith("web")}

    def queries(self) -> int:
        return sum(memoryview(file.read_bytes()).cast("q")[0] for file in self.site.folder.glob("queries.*"))

    def kill_and_restart(self) -> None:
        if self.embedded:
            self.site.kill()
            self.site.start()
        else:
            self.site.restart(*self.webs)

    async def call(self, path: str, *args: object) -> Any:
        return await asyncio.to_thread(self.site.call, path, *args)


@contextmanager
def running(mode: str, folder: Path, webs: int) -> Iterator[Server]:
    with (
        Site(folder, **ENVIRONMENT) if mode == "embedded" else Stack(folder, webs=webs, **ENVIRONMENT) as site
    ):
        try:
            yield Server(site)
        finally:
            _show_complaints(folder)


def _show_complaints(folder: Path) -> None:
    lines = (
        line for log in folder.glob("*.log") if log.stem != "redis" for line in log.read_text().splitlines()
    )
    complaints = Counter(
        line.partition(" ")[2] for line in lines if re.search(" (WARNING|ERROR) |given back", line)
    )
    for text, count in complaints.most_common(5):
        print(f"The server logged {count} times: {text}")
