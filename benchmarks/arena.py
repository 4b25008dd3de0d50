"""Measure one bot against a table of another: `python -m benchmarks.arena hard easy --deals 250`."""

import argparse
from collections.abc import Sequence

from games.bots import LEVELS
from games.rules import DEFAULT, SCORINGS
from harness.arena import match, report


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("level", choices=LEVELS, nargs="?", help="the bot to measure (default: every target)")
    parser.add_argument("against", choices=LEVELS, nargs="?", default="easy", help="the other seats")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--scoring", choices=SCORINGS, default=DEFAULT.scoring)
    parser.add_argument("--seed", default="report")
    args = parser.parse_args(argv)
    if args.deals < 2:
        parser.error("an interval needs at least 2 deals")
    targets = [("normal", "easy"), ("hard", "easy"), ("hard", "normal")]
    for level, against in [(args.level, args.against)] if args.level else targets:
        score = match(level, against, args.deals, args.seed, args.players, args.scoring)
        print(f"{level} against {args.players - 1} {against}, scoring {args.scoring}, seed {args.seed}")
        print(report(score, args.players, SCORINGS[args.scoring].unit), flush=True)


if __name__ == "__main__":
    main()
