"""Plays real hands over real sockets on loopback at a set pace, then measures the floor and the peer."""

import argparse
import gc
import resource
import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks.load import product, references, servers

CPU = "server CPU a move (ms)"


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.load", description=__doc__)
    parser.add_argument("mode", choices=["embedded", "stack"], help="stack is PostgreSQL and Redis")
    parser.add_argument("--tables", type=int, help="default: 1000 embedded, 500 on the stack")
    parser.add_argument("--pace", type=float, default=3, help="seconds between a table's moves")
    parser.add_argument("--seconds", type=float, default=60, help="of steady play")
    parser.add_argument("--webs", type=int, default=1, help="Daphnes on the stack; a table's seats alternate")
    parser.add_argument("--lobby", type=int, default=0, help="sockets that watch the lobby")
    parser.add_argument("--stored", type=int, default=0, help="finished hands to store first")
    parser.add_argument("--steady-only", action="store_true", help="no time-outs, restart or references")
    options = parser.parse_args()
    options.tables = options.tables or (1000 if options.mode == "embedded" else 500)
    return options


def show(title: str, figures: dict[str, float]) -> None:
    print(f"\n{title}")
    for name, value in figures.items():
        print(f"  {name:<42}{value:>10,{'d' if isinstance(value, int) else '.2f'}}", flush=True)


async def main(options: argparse.Namespace) -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.running(options.mode, Path(folder), options.webs) as server,
    ):
        ours = await product.run(server, options)
    show(f"The product, {options.mode}", ours)
    if not options.steady_only:
        seconds = min(options.seconds, 30)
        floor = await references.floor(options.tables / options.pace, int(ours["bytes a state"]), seconds)
        show("The floor", floor)
        peer = await references.peer(options.tables, options.pace, seconds)
        show("The peer, boardgame.io", peer)
        show(
            "Server CPU a move",
            {"times the floor": ours[CPU] / floor[CPU], "times the peer": ours[CPU] / peer[CPU]},
        )
    return int(ours["audit_ledger exit status"])


if __name__ == "__main__":
    most_files = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 65536)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.set_threshold(200_000, 50, 1000)  # The clients' own pauses would count as the server's.
    sys.exit(uvloop.run(main(read_options())))
