"""The product's run: idle, steady play, twice the load, time-outs and a restart."""

import asyncio
import json
import random
import time
from argparse import Namespace
from collections.abc import Sequence

from benchmarks.load import driver, usage
from benchmarks.load.driver import SEATS, Samples
from benchmarks.load.players import ProductTable
from benchmarks.load.report import Figures, Report
from benchmarks.load.servers import Server
from harness.client import open_socket

IDLE_SECONDS = 5
RUSH_SECONDS, RECOVERY_SECONDS = 20, 10
HAND_MOVES = 50
SCATTERED_TIME_OUTS = 50
CROWDED_TIME_OUTS = 500


async def run(server: Server, options: Namespace, report: Report) -> None:
    if options.stored:
        await server.call("harness.past.store_hands", options.stored)
    seeded = await server.call("benchmarks.load.seeding.seat_players", options.tables)
    samples = Samples()
    tables = [ProductTable(samples, server.urls, *table) for table in seeded["tables"].items()]
    await report.phase("Idle", _idle(server))
    await report.phase("Steady play", _fill_and_play(server, tables, seeded["visitor"], options))
    if not options.steady_only:
        await report.phase("Twice the load", _rush(tables, options.pace))
        scattered = _time_outs(server, tables, SCATTERED_TIME_OUTS, 0.13, options.pace)
        await report.phase("Scattered time-outs", scattered)
        await report.phase(
            "Time-outs at once", _time_outs(server, tables, CROWDED_TIME_OUTS, 0, options.pace)
        )
        await report.phase("A restart", _restart(server, tables))
    await report.phase("Leaving", _leave(tables))


async def _fill_and_play(
    server: Server, tables: Sequence[ProductTable], visitor: str, options: Namespace
) -> Figures:
    empty = usage.resident_bytes(server.webs.values())
    await driver.for_each(tables, lambda table: table.connect(), "connecting")
    await stagger(tables)
    watchers = [asyncio.create_task(_watch_lobby(server, visitor)) for _ in range(options.lobby)]
    try:
        await driver.play_all(tables, options.pace, options.pace)
        server.longest_collection()  # Setting up does not count.
        figures = await _steady(server, tables, options)
        grown = usage.resident_bytes(server.webs.values()) - empty
    finally:
        for watcher in watchers:
            watcher.cancel()
    return figures | {
        "memory a socket (KB)": grown / 1000 / (len(tables) * len(SEATS) + options.lobby),
        "longest garbage collection (CPU ms)": 1000 * server.longest_collection(),
    }


async def _leave(tables: Sequence[ProductTable]) -> Figures:
    for table in tables:
        table.close()
    return {"refused commands": sum(len(table.errors) for table in tables)}


async def _idle(server: Server) -> Figures:
    await asyncio.sleep(12)  # Seeding held SQLite's lock, so the clock first gives every table its time back.
    before = usage.cpu_seconds(server.pids.values())
    await asyncio.sleep(IDLE_SECONDS)
    return {"idle (% of a core)": 100 * (usage.cpu_seconds(server.pids.values()) - before) / IDLE_SECONDS}


async def stagger(tables: Sequence[ProductTable]) -> None:
    """Spreads the tables over the course of a hand, so that deals and settlements come at their real rate."""
    rng = random.Random(1)
    to_go = {table: rng.randrange(HAND_MOVES) for table in tables}

    async def advance(table: ProductTable) -> None:
        await table.deal()
        while to_go[table] and not table.hand["last_call"]:
            await table.move()
            await table.deal()
            to_go[table] -= 1

    for _ in range(2):  # The tables that a last call stopped wait it out together.
        await driver.for_each(tables, advance, "playing in")
        await driver.together(table.prepare() for table in tables)


async def _watch_lobby(server: Server, session: str) -> None:
    async with open_socket(server.urls[0], "/ws/lobby/", f"sessionid={session}") as socket:
        async for _frame in socket:
            pass


async def _steady(server: Server, tables: Sequence[ProductTable], options: Namespace) -> Figures:
    queries, pids = server.queries(), server.pids
    used = {name: usage.cpu_seconds([pid]) for name, pid in pids.items()}
    figures = await driver.measure(tables, pids.values(), options.pace, options.seconds)
    moves, settlements = figures["moves"], tables[0].samples.settlements
    for name, pid in pids.items() if len(pids) > 1 else ():
        figures[f"  of which {name} (ms)"] = 1000 * (usage.cpu_seconds([pid]) - used[name]) / moves
    return figures | {
        "queries a move": (server.queries() - queries) / moves,
        "hands settled": len(settlements),
        "last move to chips, p99 (ms)": 1000 * usage.percentile(settlements, 0.99),
        "bytes a state": len(json.dumps(tables[0].states[0], separators=(",", ":"))),
    }


async def _rush(tables: Sequence[ProductTable], pace: float) -> Figures:
    rush = pace / 2 + RUSH_SECONDS  # The first added move comes after half the pace.
    samples, ends = tables[0].samples, time.time() + rush
    await driver.play_all(tables, pace, rush + 2 * RECOVERY_SECONDS, rush)
    during = samples.due_between(ends - RUSH_SECONDS, ends)
    after = samples.due_between(ends + RECOVERY_SECONDS, float("inf"))
    return {
        "moves a second at twice the load": len(during) // RUSH_SECONDS,
        "p99 at twice the load (ms)": 1000 * usage.percentile(during, 0.99),
        f"p99 from {RECOVERY_SECONDS} s after it (ms)": 1000 * usage.percentile(after, 0.99),
    }


async def _time_outs(
    server: Server, tables: Sequence[ProductTable], count: int, apart: float, pace: float
) -> Figures:
    """The turns of `count` tables run out `apart` seconds apart, while the others play on."""
    await driver.for_each(tables, ProductTable.prepare, "dealing")  # The last phase may have broken off.
    idle, first = tables[:count], time.time() + 10
    codes = [table.code for table in idle]
    _, _, *late = await driver.together(
        [
            driver.play_all(tables[count:], pace, 13 + apart * len(idle)),
            server.call("benchmarks.load.seeding.set_deadlines", codes, first, apart),
            *(table.time_out(first + n * apart) for n, table in enumerate(idle)),
        ]
    )
    await driver.together(table.prepare() for table in idle)
    return {f"latest of {len(late)} time-outs {'scattered' if apart else 'at once'} (s)": max(late)}


async def _restart(server: Server, tables: Sequence[ProductTable]) -> Figures:
    await server.call("benchmarks.load.seeding.set_turn_seconds", 30)
    positions = [(table.hand["id"], table.hand["step"]) for table in tables]
    await asyncio.to_thread(server.kill_and_restart)
    started = time.time()
    await driver.together(table.connect() for table in tables)
    moved = sum((t.hand["id"], t.hand["step"]) != before for t, before in zip(tables, positions, strict=True))
    return {"all back after a restart (s)": time.time() - started, "tables timed out meanwhile": moved}
