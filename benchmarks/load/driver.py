"""Four sockets a table and a move at a set pace, the same for the product, the floor and the peer."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import websockets
from tqdm import tqdm

from benchmarks.load import usage

SEATS = range(4)
TIMEOUT_SECONDS = 120


@dataclass
class Samples:
    """Seconds, but for the counts."""

    moves: list[float] = field(default_factory=list)
    settlements: list[float] = field(default_factory=list)
    received_bytes: int = 0

    def clear(self) -> None:
        vars(self).update(vars(Samples()))


class Table:
    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        self.sockets: list[Any] = [None] * len(SEATS)
        self.states: list[Any] = [None] * len(SEATS)
        self._readers: set[asyncio.Task[None]] = set()
        self._waiting: list[tuple[Callable[[], object], asyncio.Future[float]]] = []

    async def open_socket(self, seat: int, url: str, **options: Any) -> None:
        options |= {
            "proxy": None,
            "compression": None,
            "ping_interval": None,
            "open_timeout": TIMEOUT_SECONDS,
        }
        self.sockets[seat] = await websockets.connect(url, **options)
        self._readers.add(asyncio.create_task(self._read(seat)))

    async def _read(self, seat: int) -> None:
        socket = self.sockets[seat]
        with suppress(websockets.ConnectionClosed):
            while True:
                frame = await socket.recv(decode=False)
                self.samples.received_bytes += len(frame)
                await self.on_frame(seat, frame)
                for condition, met in self._waiting:
                    if not met.done() and condition():
                        met.set_result(time.time())

    async def until(self, condition: Callable[[], object]) -> float:
        """Returns when the frame that met the condition arrived."""
        if condition():
            return time.time()
        self._waiting.append(entry := (condition, asyncio.get_running_loop().create_future()))
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await entry[1]
        finally:
            self._waiting.remove(entry)

    def close(self) -> None:
        for socket in self.sockets:
            socket.transport.abort()

    async def connect(self) -> None:
        raise NotImplementedError

    async def on_frame(self, seat: int, frame: bytes) -> None:
        raise NotImplementedError

    async def move(self) -> float:
        """Makes one move, and returns when its state reached the last seat."""
        raise NotImplementedError

    async def prepare(self) -> bool:
        """Gets to a position in which someone can move. True if the rules made the players wait."""
        return False

    async def play(self, first: float, pace: float, end: float) -> None:
        """A move's time runs from when it was due, so a slow server cannot thin out its own load."""
        due = first
        while due < end:
            await asyncio.sleep(due - time.time())
            self.samples.moves.append(await self.move() - due)
            due += pace
            if await self.prepare():
                due = max(due, time.time())


async def for_each(tables: Sequence[Any], work: Callable[[Any], Awaitable[object]], label: str) -> None:
    """A few tables at a time: for setting up, which is not measured."""
    waiting = iter(tqdm(tables, label, leave=False, disable=None))

    async def take_turns() -> None:
        for table in waiting:
            await work(table)

    await asyncio.gather(*(take_turns() for _ in range(16)))


async def play_all(tables: Sequence[Table], pace: float, seconds: float) -> None:
    start, offsets = time.time() + 0.2, random.Random(1)
    await asyncio.gather(*(t.play(start + offsets.uniform(0, pace), pace, start + seconds) for t in tables))


async def measure(
    tables: Sequence[Table], pids: Iterable[int], pace: float, seconds: float
) -> dict[str, float]:
    samples = tables[0].samples
    samples.clear()
    before = usage.cpu_seconds(pids)
    await play_all(tables, pace, seconds)
    cpu, moves = usage.cpu_seconds(pids) - before, len(samples.moves)
    return {
        "tables": len(tables),
        "moves": moves,
        "move to the last seat, p50 (ms)": 1000 * usage.percentile(samples.moves, 0.5),
        "move to the last seat, p99 (ms)": 1000 * usage.percentile(samples.moves, 0.99),
        "server CPU a move (ms)": 1000 * cpu / moves,
        "bytes a move": samples.received_bytes / moves,
    }
