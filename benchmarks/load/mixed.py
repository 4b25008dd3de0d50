"""A crowd as it really comes: most play with bots, while others sign in, read pages, review and export."""

import asyncio
import multiprocessing
import time
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from benchmarks.load import driver, product, usage, visitors
from benchmarks.load.driver import Samples
from benchmarks.load.players import ProductTable, SoloTable
from benchmarks.load.report import Figures, Report
from benchmarks.load.servers import Server

STORED_HANDS = 2000
WARM_SECONDS = 10


async def run(server: Server, options: Namespace, report: Report) -> None:
    await server.call("harness.past.store_hands", STORED_HANDS, 1)
    crowd = await server.call(
        "benchmarks.load.seeding.register_visitors", visitors.SIGN_INS, visitors.REVIEWS
    )
    tables = tables_of(server, await server.call("benchmarks.load.seeding.seat_mixed", options.tables))
    if await report.phase("Setting up", set_up(tables)):
        playing = measure(server, tables, crowd, visitors.Browsing(), options.pace, options.seconds)
        await report.phase("The mixed crowd", playing)
    for table in tables:
        table.close()


def tables_of(server: Server, seeded: dict[str, Any]) -> list[ProductTable]:
    samples = Samples()
    return [
        (SoloTable if len(users) == 1 else ProductTable)(samples, server.urls, code, users)
        for code, users in seeded.items()
    ]


async def set_up(tables: Sequence[ProductTable]) -> None:
    await driver.for_each(tables, lambda table: table.connect(), "connecting")
    await product.stagger([table for table in tables if not isinstance(table, SoloTable)])


async def measure(
    server: Server,
    tables: Sequence[ProductTable],
    crowd: visitors.Crowd,
    browsing: visitors.Browsing,
    pace: float,
    seconds: float,
) -> Figures:
    """The visitors have a process of their own, so that their work does not delay the players' clocks."""
    start, samples = time.time() + WARM_SECONDS, tables[0].samples
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        visit = partial(visitors.visit, server.pages_url, crowd, browsing, start, seconds)
        visiting = asyncio.get_running_loop().run_in_executor(apart, visit)
        samples.clear()
        await driver.play_all(tables, pace, WARM_SECONDS + seconds)
        seen = await visiting
    moves = samples.due_between(start, float("inf"))
    counts = await server.call("benchmarks.load.seeding.count_work")
    return {
        "people's moves": len(moves),
        "a person's move, p50 (ms)": 1000 * usage.percentile(moves, 0.5),
        "a person's move, p99 (ms)": 1000 * usage.percentile(moves, 0.99),
        **seen,
        **counts,
        "refused commands": sum(len(table.errors) for table in tables),
    }
