"""The two references, measured at the product's rate of moves."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from benchmarks.load import driver, usage
from benchmarks.load.driver import SEATS, Samples, Table
from harness.server import ROOT, free_port, is_listening, wait_for

FLOOR_TABLES = 12
PEER = ROOT / "benchmarks" / "peer"


class FloorTable(Table):
    def __init__(self, samples: Samples, url: str) -> None:
        super().__init__(samples)
        self.url = url
        self.states = [0] * len(SEATS)

    async def connect(self) -> None:
        for seat in SEATS:
            await self.open_socket(seat, self.url)

    async def on_frame(self, seat: int, frame: bytes) -> None:
        self.states[seat] = orjson.loads(frame)["step"]

    async def move(self) -> float:
        step = self.states[0]
        await self.sockets[step % len(SEATS)].send(orjson.dumps({"step": step}), text=True)
        return await self.until(lambda: min(self.states) > step)


class PeerTable(Table):
    """Speaks Socket.IO's text framing itself, so that the load costs the same as for the others."""

    def __init__(self, samples: Samples, port: int, match: str) -> None:
        super().__init__(samples)
        self.port, self.match = port, match

    async def connect(self) -> None:
        for seat in SEATS:
            await self.open_socket(seat, f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket")
            await self.until(lambda seat=seat: self.states[seat])

    async def _emit(self, seat: int, *event: Any) -> None:
        await self.sockets[seat].send(b"42/shedding," + orjson.dumps(event), text=True)

    async def on_frame(self, seat: int, frame: bytes) -> None:
        if frame.startswith(b"42"):
            event, _match, body, *_ = orjson.loads(frame.partition(b",")[2])
            if event in ("sync", "update"):
                self.states[seat] = body["state"] if event == "sync" else body
        elif frame.startswith(b"40"):
            await self._emit(seat, "sync", self.match, str(seat), None, len(SEATS))
        else:  # the greeting, or a ping
            await self.sockets[seat].send("40/shedding," if frame.startswith(b"0") else "3")

    async def move(self) -> float:
        player, step = self.states[0]["ctx"]["currentPlayer"], self.states[0]["_stateID"]
        game = self.states[int(player)]["G"]
        cards = [card for card in game["players"][player] if card > game["pile"]][:1]
        payload = {"type": "play" if cards else "pass", "args": cards, "playerID": player}
        await self._emit(
            int(player), "update", {"type": "MAKE_MOVE", "payload": payload}, step, self.match, player
        )
        return await self.until(lambda: all(state["_stateID"] > step for state in self.states))


@contextmanager
def _serving(command: list[str], port: int) -> Iterator[list[int]]:
    environment = os.environ | {"NODE_ENV": "production"}
    process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL)
    try:
        wait_for(lambda: is_listening(port), what=" ".join(command))
        yield [process.pid]
    finally:
        process.kill()
        process.wait()


async def _measure(tables: list[Any], pids: list[int], pace: float, seconds: float) -> dict[str, float]:
    await driver.for_each(tables, lambda table: table.connect(), "connecting")
    await driver.play_all(tables, pace, 3)
    figures = await driver.measure(tables, pids, pace, seconds)
    for table in tables:
        table.close()
    return figures


async def floor(moves_a_second: float, state_bytes: int, seconds: float) -> dict[str, float]:
    port, samples = free_port(), Samples()
    command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "benchmarks.load.floor:application"]
    tables = [FloorTable(samples, f"ws://127.0.0.1:{port}/t{n}/{state_bytes}") for n in range(FLOOR_TABLES)]
    with _serving(command, port) as pids:
        return await _measure(tables, pids, FLOOR_TABLES / moves_a_second, seconds)


async def peer(count: int, pace: float, seconds: float) -> dict[str, float]:
    if not (PEER / "node_modules").is_dir():
        await asyncio.to_thread(subprocess.run, ["npm", "ci", "--silent"], cwd=PEER, check=True)
    port, samples = free_port(), Samples()
    with _serving(["node", str(PEER / "server.cjs"), str(port)], port) as pids:
        before = usage.resident_bytes(pids)
        figures = await _measure(
            [PeerTable(samples, port, f"m{n}") for n in range(count)], pids, pace, seconds
        )
        grown = usage.resident_bytes(pids) - before
    return figures | {"memory a socket (KB)": grown / 1000 / (count * len(SEATS))}
