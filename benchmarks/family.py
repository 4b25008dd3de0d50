"""An idle site, and then a family's evening, with `tienlen serve` on one core. It needs Linux.

Eight people play at two club tables, and a ninth against three hard bots. Others open pages, sign in, ask for
a review and download their hands, while the operator takes a backup on the same core. Memory is not limited,
since that needs a control group. It is measured instead, as the PSS of all the site's processes together.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.load import mixed, usage
from benchmarks.load.report import FAILED, Figures, Report
from benchmarks.load.servers import Server, show_warnings
from benchmarks.load.visitors import Browsing
from harness.server import Site

CORES = sorted(os.sched_getaffinity(0))
SETTLING_SECONDS, SAMPLE_SECONDS, PACE_SECONDS = 5, 0.2, 3
STORED_HANDS, SIGN_INS, REVIEWS = 300, 4, 1
PAGES = ("/", "/practice/", "/community/", "/me/", "/history/", "/wallet/", "/help/")
BROWSING = Browsing(PAGES, page_seconds=2, export_seconds=60)


@contextmanager
def on_one_core() -> Iterator[None]:
    """What is started meanwhile stays on the last core. The benchmark then moves to the others, if any."""
    os.sched_setaffinity(0, CORES[-1:])
    yield
    os.sched_setaffinity(0, CORES[:-1] or CORES)


async def idle(site: Site, seconds: float) -> Figures:
    pids = [site.process.pid]
    await asyncio.sleep(SETTLING_SECONDS)
    before = usage.cpu_seconds(pids)
    await asyncio.sleep(seconds)
    return {
        "idle (% of the core)": 100 * (usage.cpu_seconds(pids) - before) / seconds,
        "idle memory (MB)": usage.proportional_bytes(pids) / 1e6,
    }


async def back_up(site: Site, pids: list[int]) -> float:
    """Just as the visitors come. Its process is among `pids` while it runs. Returns the seconds it took."""
    await asyncio.sleep(mixed.WARM_SECONDS)
    command, started = [*site.program, "backup", site.folder / "evening.backup"], time.time()
    with on_one_core():
        process = subprocess.Popen(command, env=site.environment, stdout=subprocess.DEVNULL)
    pids.append(process.pid)
    assert await asyncio.to_thread(process.wait) == 0, "The backup failed."
    pids.remove(process.pid)
    return time.time() - started


async def evening(server: Server, seconds: float) -> Figures:
    await server.call("harness.past.store_hands", STORED_HANDS, 1)
    crowd = await server.call("benchmarks.load.seeding.register_visitors", SIGN_INS, REVIEWS)
    tables = mixed.tables_of(server, await server.call("benchmarks.load.seeding.seat_family"))
    await mixed.set_up(tables)
    pids, sizes, started = [server.site.process.pid], [], time.time()
    before = usage.cpu_seconds(pids)
    playing = mixed.measure(server, tables, crowd, BROWSING, PACE_SECONDS, seconds)
    work = asyncio.gather(playing, back_up(server.site, pids))
    while not work.done():
        with suppress(psutil.NoSuchProcess):  # The backup has just ended.
            sizes.append(await asyncio.to_thread(usage.proportional_bytes, [*pids]))
        await asyncio.sleep(SAMPLE_SECONDS)
    figures, backup_seconds = await work
    for table in tables:
        table.close()
    return figures | {
        "the backup (s)": backup_seconds,
        "CPU (% of the core)": 100 * (usage.cpu_seconds(pids) - before) / (time.time() - started),
        "peak memory (MB)": max(sizes) / 1e6,
        "memory at the end (MB)": sizes[-1] / 1e6,
    }


async def main(options: argparse.Namespace) -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        del site.environment["TIENLEN_BACKGROUND_REVIEWS"]  # A real site has them on.
        with on_one_core():
            site.start()
        try:
            server = Server(site, [site.url], site.url)
            await report.phase("An idle site", idle(site, options.seconds / 6))
            await report.phase("The evening", evening(server, options.seconds))
            await report.phase("The audit", server.audit())
        finally:
            site.kill()
            show_warnings(site.folder)
    return int(report.figures[FAILED] > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.family", description=__doc__)
    parser.add_argument(
        "--seconds", type=float, default=120, help="of the evening, after a sixth as long idle"
    )
    sys.exit(asyncio.run(main(parser.parse_args())))
