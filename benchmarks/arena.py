"""Measure one bot against a table of another: `python -m benchmarks.arena hard easy --deals 250`."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack

from games.connect.failure import ProgramFailed
from games.connect.program import THINK_SECONDS, Program
from games.rules import DEFAULT, SCORINGS
from harness.arena import PLAYERS, match, report

OUTSIDE = "outside"


def main(argv: Sequence[str] | None = None) -> None:
    names = [*PLAYERS, OUTSIDE]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("level", choices=names, nargs="?", help="the bot to measure (default: each level)")
    parser.add_argument("against", choices=names, nargs="?", default="easy", help="the other seats")
    parser.add_argument("--baseline", choices=names, help="also play this one in the bot's seat, and compare")
    parser.add_argument("--outside", metavar="COMMAND", help="the shell command of the player `outside`")
    parser.add_argument("--think", type=float, default=THINK_SECONDS, help="its seconds for one answer")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--scoring", choices=SCORINGS, default=DEFAULT.scoring)
    parser.add_argument("--seed", default="report")
    args = parser.parse_args(argv)
    if args.deals < 2:
        parser.error("an interval needs at least 2 deals")
    if not 0 < args.think <= 3600:
        parser.error("--think takes more than 0 and up to 3600 seconds")
    if (OUTSIDE in (args.level, args.against, args.baseline)) != bool(args.outside):
        parser.error("the player `outside` and --outside go together")
    levels = [("normal", "easy"), ("hard", "easy"), ("hard", "normal")]
    with ExitStack() as stack:
        known = dict(PLAYERS)
        if args.outside:
            known[OUTSIDE] = stack.enter_context(Program(args.outside, args.think))
        for level, against in [(args.level, args.against)] if args.level else levels:
            try:
                score = match(
                    level, against, args.deals, args.seed, args.players, args.scoring, args.baseline, known
                )
            except ProgramFailed as error:
                parser.exit(1, f"The match stopped: {error}\n")
            if len(score.nets) > 1:
                print(
                    f"{level} against {args.players - 1} {against}, scoring {args.scoring}, seed {args.seed}"
                )
                print(report(score, args.players, SCORINGS[args.scoring].unit), flush=True)
            if len(score.nets) < args.deals:
                parser.exit(130)


if __name__ == "__main__":
    main()
