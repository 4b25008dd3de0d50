"""python -m tests.faults --seed 1 --hands 1000 --faults 100"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from collections import Counter

from tests.faults import checks, event_run
from tests.faults.simulation import Simulation, make_stack

SHOWN_BREACHES = 10


def at_least(least, kind=int):
    def number(text):
        if not (value := kind(text)) >= least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return value

    return number


def read_options():
    parser = argparse.ArgumentParser(
        "python -m tests.faults",
        description="Plays hands on the production stack while its parts fail. Exits with 1 on a breach.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--seed", type=int, default=1, help="of the faults and the players' whims")
    parser.add_argument("--hands", type=at_least(1), default=100, help="at least this many are played")
    parser.add_argument("--faults", type=at_least(0), default=15, help="spread over those hands")
    parser.add_argument("--tables", type=at_least(1), default=16, help="playing at once")
    parser.add_argument("--pause", type=at_least(0, float), default=0.1, help="mean seconds before a move")
    parser.add_argument("--turn", type=at_least(5), default=6, help="seconds for a turn")
    parser.add_argument(
        "--longest", type=at_least(1, float), default=10, help="seconds that a fault may last"
    )
    parser.add_argument(
        "--entrants", type=at_least(0), default=30, help="of the event that follows; 0 for none"
    )
    parser.add_argument("--rounds", type=at_least(1), default=5, help="of that event")
    return parser.parse_args()


def say(text):
    print(time.strftime("%H:%M:%S"), text, flush=True)


def summarise(evidence, seconds):
    counts = evidence.diary.counts
    kinds = Counter(f"{fault.action} {fault.kind.rstrip('01')}" for fault in evidence.faults)
    waits = sorted(wait for _faults, wait in evidence.recoveries if wait is not None)
    print(f"{len(evidence.hands)} hands and {len(evidence.faults)} faults in {seconds:.0f} s")
    print(f"{len(evidence.diary.acknowledged)} moves acknowledged, {counts['resent']} commands resent")
    print(f"{counts['reconnected']} reconnections, {counts['left']} players left in mid-hand")
    print(f"{len(list(evidence.time_outs()))} time-outs")
    if waits:
        print(", ".join(f"{kind} {count}" for kind, count in sorted(kinds.items())))
        print(f"whole again after {waits[len(waits) // 2]:.1f} s (median), {waits[-1]:.1f} s (longest)")


def play_event(stack, random, options):
    outcome = asyncio.run(event_run.play(stack, random, people=options.entrants, rounds=options.rounds))
    print(f"An event of {len(outcome.tables)} tables, with: {', '.join(map(str, outcome.faults))}")
    return list(outcome.breaches())


def main():
    options = read_options()
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    folder = tempfile.mkdtemp(prefix="tienlen-faults-")
    say(f"Seed {options.seed}. The logs are in {folder}")
    with make_stack(folder, options.turn) as stack:
        simulation = Simulation(stack, seed=options.seed, tables=options.tables, pause=options.pause, say=say)
        started = time.monotonic()
        evidence = asyncio.run(simulation.run(options.hands, options.faults, options.longest))
        summarise(evidence, time.monotonic() - started)
        in_event = play_event(stack, simulation.random, options) if options.entrants else []
    breaches = checks.breaches(evidence)
    for check in checks.CHECKS:
        found = breaches.get(check.__name__, [])
        print(f"FAILED ({len(found)})" if found else "ok", check.__name__.replace("_", " "))
        for line in found[:SHOWN_BREACHES]:
            print("   ", line)
    print(
        "FAILED" if in_event else "ok",
        "the event",
        *in_event[:SHOWN_BREACHES],
        sep="\n    " if in_event else " ",
    )
    return 1 if breaches or in_event else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped before the checks.")
