"""The faults, the seeded order in which they come, and doing them to a stack."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from tests.faults.silences import NOTICED_SECONDS

WEBS = ("web0", "web1")
EVERYTHING = ("postgres", "redis", *WEBS, "worker0", "beat0")
# Each is what is done and to what. A run has all the first before any of the second.
COMMON = [
    ("kill", "web"),
    ("kill", "worker0"),
    ("kill", "beat0"),
    ("kill", "redis"),
    ("kill", "postgres"),
    ("double", "beat1"),
    ("drop", "sockets"),
    ("silence", "lines"),
]
RARER = [
    ("kill", "webs"),
    ("kill", "everything"),
    ("stop", "web"),
    ("stop", "postgres"),
    ("freeze", "web"),
    ("freeze", "worker0"),
    ("freeze", "redis"),
    ("freeze", "postgres"),
]


class Fault(NamedTuple):
    action: str
    kind: str
    targets: tuple[str, ...]
    delay: float  # from the start of its round
    seconds: float

    def __str__(self):
        return f"{self.action} {self.kind if len(self.targets) > 1 else self.targets[0]} {self.seconds:.1f} s"


def plan(random, count, longest):
    """Rounds of one fault, or of two that overlap. One fault in three lasts up to `longest` seconds."""
    kinds = random.sample(COMMON, len(COMMON)) + random.sample(RARER, len(RARER))
    while len(kinds) < count:
        kinds += random.sample(COMMON + RARER, len(COMMON + RARER))
    rounds = []
    for action, kind in kinds[:count]:
        targets = {"web": (random.choice(WEBS),), "webs": WEBS, "everything": EVERYTHING}.get(kind, (kind,))
        seconds = random.uniform(0.1, longest if random.random() < 1 / 3 else min(2, longest))
        seconds += NOTICED_SECONDS + 1 if action == "silence" else 0
        fault = Fault(action, kind, targets, random.uniform(0, 1), seconds)
        alone = rounds and len(rounds[-1]) == 1 and not set(rounds[-1][0].targets) & set(targets)
        # A silence waits for the end of a hand, so it would not overlap.
        if alone and "silence" not in (action, rounds[-1][0].action) and random.random() < 0.6:
            rounds[-1].append(fault)
        else:
            rounds.append([fault])
    return rounds


async def inflict(fault, stack, lines, random):
    """Returns from when until when the targets were certainly out of service."""
    await asyncio.sleep(fault.delay)
    frozen = []
    if fault.action == "drop":
        for line in lines:
            if random.random() < 0.8:
                line.drop(politely=random.random() < 0.5)
    elif fault.action == "double":
        await revive(stack, *fault.targets)
    elif fault.action == "freeze":
        frozen = freeze(stack, *fault.targets)
    else:
        await asyncio.to_thread(stack.kill if fault.action == "kill" else stack.stop, *fault.targets)
    began = time.time()
    try:
        await asyncio.sleep(fault.seconds)
    finally:
        ended = time.time()
        thaw(frozen)
    if fault.action == "double":
        await asyncio.to_thread(stack.kill, *fault.targets)
    elif fault.action in ("kill", "stop"):
        await asyncio.gather(*(revive(stack, name) for name in fault.targets))
    return began, ended


def freeze(stack, name):
    """A hung server: its connections stay open and nothing answers."""
    psutil.Process(stack.pids[name]).suspend()  # first, so that it starts no child that we would miss
    family = stack.processes[name].family()
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    return family


def thaw(family):
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.resume()


async def revive(stack, name):
    """As a service manager would: a process that finds a server down as it starts may exit at once."""
    for _ in range(30):
        with suppress(RuntimeError):
            return await asyncio.to_thread(stack.start, name)
        await asyncio.sleep(1)
    return await asyncio.to_thread(stack.start, name)
