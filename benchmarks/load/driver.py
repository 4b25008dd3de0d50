"""Four sockets a table and a move at a set pace, the same for the product, the floor and the peer."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import websockets
from tqdm import tqdm

from benchmarks.load import usage
from benchmarks.load.report import CPU

T = TypeVar("T")
SEATS = range(4)
TIMEOUT_SECONDS = 60


@dataclass
class Samples:
    """Seconds, but for the counts."""

    moves: list[tuple[float, float]] = field(default_factory=list)  # when each was due, and what it took
    settlements: list[float] = field(default_factory=list)
    received_bytes: int = 0

    def clear(self) -> None:
        vars(self).update(vars(Samples()))

    def due_between(self, start: float, end: float) -> list[float]:
        return [took for due, took in self.moves if start <= due < end]


class Table:
    def __init__(self, samples: Samples, seats: int = len(SEATS)) -> None:
        self.samples = samples
        self.sockets: list[Any] = [None] * seats
        self.states: list[Any] = [None] * seats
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
        except TimeoutError:
            raise TimeoutError(self.describe()) from None
        finally:
            self._waiting.remove(entry)

    def describe(self) -> str:
        """For the report of a table that is stuck."""
        return f"{sum(map(bool, self.states))} of {len(self.states)} seats have a state"

    def close(self) -> None:
        for socket in filter(None, self.sockets):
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

    async def play(self, first: float, pace: float, end: float, rush_until: float = 0) -> None:
        """A move's time runs from when it was due, so a slow server cannot thin out its own load.

        In a rush, a move is added halfway between every two, so that the tables stay evenly spread after it.
        """
        due, halfway = first, False
        while due < end:
            await asyncio.sleep(due - time.time())
            self.samples.moves.append((due, await self.move() - due))
            was_halfway, halfway = halfway, not halfway and due < rush_until
            due += pace / 2 if was_halfway or halfway else pace
            if await self.prepare():
                due = max(due, time.time())


async def for_each(tables: Sequence[Any], work: Callable[[Any], Awaitable[object]], label: str) -> None:
    """A few tables at a time: for setting up, which is not measured."""
    waiting = iter(tqdm(tables, label, leave=False, disable=None))

    async def take_turns() -> None:
        for table in waiting:
            await work(table)

    await together(take_turns() for _ in range(48))


async def together(work: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """If one fails, the others stop, and so leave the tables to the next phase."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(one) for one in work]
    return [task.result() for task in tasks]


async def play_all(tables: Sequence[Table], pace: float, seconds: float, rush_seconds: float = 0) -> None:
    start, offsets = time.time() + 0.2, random.Random(1)
    times = (start + seconds, start + rush_seconds)
    await together(table.play(start + offsets.uniform(0, pace), pace, *times) for table in tables)


async def measure(
    tables: Sequence[Table], pids: Iterable[int], pace: float, seconds: float
) -> dict[str, float]:
    samples = tables[0].samples
    samples.clear()
    before = usage.cpu_seconds(pids)
    await play_all(tables, pace, seconds)
    cpu, moves = usage.cpu_seconds(pids) - before, len(samples.moves)
    took = samples.due_between(0, float("inf"))
    return {
        "tables": len(tables),
        "moves": moves,
        "move to the last seat, p50 (ms)": 1000 * usage.percentile(took, 0.5),
        "move to the last seat, p99 (ms)": 1000 * usage.percentile(took, 0.99),
        CPU: 1000 * cpu / moves,
        "bytes a move": samples.received_bytes / moves,
    }
