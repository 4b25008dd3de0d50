"""Whether the review can be trusted: `python -m benchmarks.review --hands 40 --checks 100`.

Each level plays the same deals from the same seat against normal bots, and is reviewed. A sample of the
mistakes is then priced again on fresh deals, with ten times the work that judged it.
"""

import argparse
import time
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from statistics import fmean

from games.bots import LEVELS, choose, position_of
from games.review.choices import Choice, choices
from games.review.deal import appraise
from games.review.hand import verdicts
from games.review.judging import Verdict
from games.review.trials import Trials
from games.rules import DEFAULT, SCORINGS, HouseRules, Record
from harness.arena import deals, interval

LARGER = 10


@dataclass
class Reviewed:
    seconds: float
    mistakes: list[tuple[Choice, Verdict]]


def played_out(record: Record, seat: int, level: str) -> Record:
    position = record.replay()
    while (mover := position.close_last_call().turn) is not None:
        action = choose(level if mover == seat else "normal", position_of(record, mover))
        position, record = (
            position.apply(mover, action),
            replace(record, actions=(*record.actions, (mover, action))),
        )
    return record


def reviewed(record: Record, seat: int) -> Reviewed:
    started = time.process_time()
    appraise(record, seat)
    mistakes = [(choice, verdict) for choice, verdict in verdicts(choices(record, seat)) if verdict.mistake]
    return Reviewed(time.process_time() - started, mistakes)


def priced_again(choice: Choice, verdict: Verdict) -> float:
    trials = Trials(choice.view, "check")
    while trials.work < LARGER * verdict.work:
        trials.run((choice.played, verdict.best))
    return trials.gap(verdict.best, choice.played).mean


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument("--hands", type=int, default=40, help="for each level")
    parser.add_argument("--checks", type=int, default=100, help="how many mistakes to price again")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--scoring", choices=SCORINGS, default=DEFAULT.scoring)
    args = parser.parse_args()
    records = list(islice(deals("review", 4, HouseRules(scoring=args.scoring)), args.hands))
    called: list[tuple[Choice, Verdict]] = []
    for level in args.levels:
        hands = [reviewed(played_out(record, n % 4, level), n % 4) for n, record in enumerate(records)]
        lost, error = interval([sum(verdict.loss for _, verdict in hand.mistakes) for hand in hands])
        count, seconds = fmean(len(hand.mistakes) for hand in hands), [hand.seconds for hand in hands]
        print(f"{level}: {count:.2f} mistakes a hand, costing {lost:.2f} ± {error:.2f}", end="; ")
        print(f"CPU a review: mean {fmean(seconds):.1f} s, most {max(seconds):.1f} s", flush=True)
        called += [mistake for hand in hands for mistake in hand.mistakes]
    if sample := Random(0).sample(called, min(args.checks, len(called))):
        again = [priced_again(*mistake) for mistake in sample]
        print(f"still losses: {sum(loss > 0 for loss in again)} of {len(again)}", end="; ")
        print(
            f"mean cost: called {fmean(verdict.loss for _, verdict in sample):.2f}, again {fmean(again):.2f}"
        )


if __name__ == "__main__":
    main()
