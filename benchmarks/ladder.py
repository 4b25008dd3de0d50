"""Measure the ladder's rungs against one fixed player: `python -m benchmarks.ladder`."""

import argparse
import time
from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from games.bots.characters import CHARACTERS
from games.play.rungs import HANDS, OPPONENTS
from harness.arena import PLAYERS, deals, interval
from harness.ladder import SEATS, play_deal, share_won, step


def _searches(rung: int) -> bool:
    return any(CHARACTERS[key].level == "hard" and not CHARACTERS[key].quirk for key in OPPONENTS[rung])


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("rungs", type=int, nargs="*", metavar="RUNG", help="default: all of them")
    parser.add_argument("--player", choices=PLAYERS, default="normal")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--search-deals", type=int, default=200, help="for a rung whose opponents search")
    parser.add_argument("--seed", default="report")
    args = parser.parse_args(argv)
    if not set(args.rungs) <= set(OPPONENTS):
        parser.error(f"the rungs are 1 to {len(OPPONENTS)}")
    if any(count < 2 * HANDS or count % HANDS for count in (args.deals, args.search_deals)):
        parser.error(f"the deals must make two or more whole matches of {HANDS}")
    print(f"{args.player} against each rung, seed {args.seed}")
    below: list[float] = []
    for rung in args.rungs or OPPONENTS:
        count, began = args.search_deals if _searches(rung) else args.deals, time.process_time()
        records = islice(deals(args.seed, SEATS), count)
        played = [play_deal(record, PLAYERS[args.player], rung) for record in records]
        nets = [fmean(hand[0] for hand in hands) for hands in played]
        won = [share_won(played[first : first + HANDS]) for first in range(0, count, HANDS)]
        line = "rung {}, {} deals: matches won {:.0%} ± {:.0%}, net cards a hand {:+.2f} ± {:.2f}".format(
            rung, count, *interval(won), *interval(nets)
        )
        if below:
            line += ", less than before by {:+.2f} ± {:.2f}".format(*step(below, nets))
        print(f"{line} ({time.process_time() - began:.0f} s of CPU)", flush=True)
        below = nets


if __name__ == "__main__":
    main()
