"""The product's run: idle, steady play, time-outs, a restart, and the audit."""

import asyncio
import json
import random
import time
from argparse import Namespace
from collections.abc import Sequence

from benchmarks.load import driver, usage
from benchmarks.load.driver import SEATS, Samples
from benchmarks.load.players import ProductTable
from benchmarks.load.servers import Server
from harness.client import open_socket

IDLE_SECONDS = 10
HAND_MOVES = 50
SCATTERED_TIME_OUTS = 50
CROWDED_TIME_OUTS = 500


async def run(server: Server, options: Namespace) -> dict[str, float]:
    if options.stored:
        await server.call("harness.past.store_hands", options.stored)
    seeded = await server.call("benchmarks.load.seeding.seat_players", options.tables)
    samples = Samples()
    tables = [ProductTable(samples, server.urls, *table) for table in seeded["tables"].items()]
    figures = await _idle(server)
    server.longest_collection()  # Starting up does not count.
    empty = usage.resident_bytes(server.webs.values())

    await driver.for_each(tables, lambda table: table.connect(), "connecting")
    await _stagger(tables)
    watchers = [asyncio.create_task(_watch_lobby(server, seeded["visitor"])) for _ in range(options.lobby)]
    await driver.play_all(tables, options.pace, 2 * options.pace)
    figures |= await _steady(server, tables, options)
    grown = usage.resident_bytes(server.webs.values()) - empty
    figures["memory a socket (KB)"] = grown / 1000 / (len(tables) * len(SEATS) + options.lobby)
    figures["longest garbage collection (CPU ms)"] = 1000 * server.longest_collection()
    for watcher in watchers:
        watcher.cancel()

    if not options.steady_only:
        for label, count, apart in (
            ("scattered", SCATTERED_TIME_OUTS, 0.13),
            ("at once", CROWDED_TIME_OUTS, 0),
        ):
            late = await _time_outs(server, tables[:count], tables[count:], apart, options.pace)
            figures[f"{len(late)} time-outs {label}, latest (s)"] = max(late)
        figures |= await _restart(server, tables)
    figures["refused commands"] = sum(len(table.errors) for table in tables)
    for table in tables:
        table.close()
    audit = await asyncio.to_thread(server.site.manage, "audit_ledger")
    print(audit.stdout, audit.stderr, sep="", end="")
    return figures | {"audit_ledger exit status": audit.returncode}


async def _idle(server: Server) -> dict[str, float]:
    await asyncio.sleep(3)
    before = usage.cpu_seconds(server.pids.values())
    await asyncio.sleep(IDLE_SECONDS)
    return {"idle (% of a core)": 100 * (usage.cpu_seconds(server.pids.values()) - before) / IDLE_SECONDS}


async def _stagger(tables: Sequence[ProductTable]) -> None:
    """Spreads the tables over the course of a hand, so that deals and settlements come at their real rate."""
    rng = random.Random(1)

    async def advance(table: ProductTable) -> None:
        await table.prepare()
        for _ in range(rng.randrange(HAND_MOVES)):
            await table.move()
            if table.hand["last_call"]:
                break
            await table.prepare()

    await driver.for_each(tables, advance, "playing in")
    await asyncio.gather(*(table.prepare() for table in tables))


async def _watch_lobby(server: Server, session: str) -> None:
    async with open_socket(server.urls[0], "/ws/lobby/", f"sessionid={session}") as socket:
        async for _frame in socket:
            pass


async def _steady(server: Server, tables: Sequence[ProductTable], options: Namespace) -> dict[str, float]:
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


async def _time_outs(
    server: Server, idle: Sequence[ProductTable], playing: Sequence[ProductTable], apart: float, pace: float
) -> list[float]:
    """The `idle` tables' turns run out `apart` seconds apart, while the others play on."""
    first = time.time() + 10
    load = asyncio.create_task(driver.play_all(playing, pace, 13 + apart * len(idle)))
    timing = asyncio.gather(*(table.time_out(first + n * apart) for n, table in enumerate(idle)))
    await server.call("benchmarks.load.seeding.set_deadlines", [table.code for table in idle], first, apart)
    late = await timing
    await load
    await asyncio.gather(*(table.prepare() for table in idle))
    return late


async def _restart(server: Server, tables: Sequence[ProductTable]) -> dict[str, float]:
    await server.call("benchmarks.load.seeding.set_turn_seconds", 30)
    positions = [(table.hand["id"], table.hand["step"]) for table in tables]
    await asyncio.to_thread(server.kill_and_restart)
    started = time.time()
    await asyncio.gather(*(table.connect() for table in tables))
    moved = sum((t.hand["id"], t.hand["step"]) != before for t, before in zip(tables, positions, strict=True))
    return {"all back after a restart (s)": time.time() - started, "tables timed out meanwhile": moved}
