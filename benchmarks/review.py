"""Whether the review can be trusted: `python -m benchmarks.review`.

Each player takes the same seat on the same deals against normal bots, and is reviewed. The hard bot searches
with another seed than the review's, which would otherwise agree with its every move.
"""

import argparse
import time
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from tqdm import tqdm

from games.bots import position_of
from games.bots.levels import hard_move
from games.bots.view import View
from games.bots.whole_hand import play_out
from games.review import review
from games.review.choices import Choice, action_of, choices
from games.review.deal import appraise
from games.review.judging import ROUNDS, Comparison, Verdict, judge
from games.review.total import Total, chances, total
from games.rules import DEFAULT, PASS, SCORINGS, HouseRules, Record
from harness.arena import PLAYERS, Player, deals, interval, next_action

OTHER_SEED = 1000
TIMED = 10
"""How many of the greedy player's hands get a whole review, to time it."""


def hard(record: Record, seat: int) -> str:
    view = View.from_json(position_of(record, seat))
    return action_of(hard_move(view, seed=OTHER_SEED)) if view.legal else PASS


def leaver(record: Record, seat: int) -> str:
    position = record.replay().close_last_call()
    return position.timeout_action() if seat == position.turn else PASS


REVIEWED = {
    "hard": hard,
    "normal": PLAYERS["normal"],
    "greedy": PLAYERS["easy"],
    "hoarder": PLAYERS["hoarder"],
    "leaver": leaver,
}


class Reviewed(NamedTuple):
    record: Record
    seat: int
    total: Total
    judged: list[tuple[Choice, Verdict]]

    @property
    def mistakes(self) -> list[tuple[Choice, Verdict]]:
        return [(choice, verdict) for choice, verdict in self.judged if verdict.mistake]

    @property
    def risked(self) -> float:
        """What the coach counts: each missed chance at its costliest, even if it went unpunished."""
        missed = chances({choice.view.now.step: verdict for choice, verdict in self.judged})
        return sum(max(verdict.loss for verdict in chance.values()) for chance in missed)

    @property
    def is_within_bounds(self) -> bool:
        gap = round(max(0, self.total.prospect - self.total.net), 2)
        return min(gap, max([0, *(verdict.loss for _, verdict in self.mistakes)])) <= self.total.lost <= gap


def reviewed(start: Record, seat: int, player: Player) -> Reviewed:
    seated = [player if other == seat else PLAYERS["normal"] for other in range(4)]
    record = play_out(start, partial(next_action, seated)).record
    judged = [(choice, judge(choice)) for choice in choices(record, seat)]
    verdicts = {choice.view.now.step: verdict for choice, verdict in judged}
    whole = total(record, seat, appraise(record, seat)["worth"], verdicts)
    return Reviewed(record, seat, whole, judged)


def row(name: str, hands: list[Reviewed], baseline: list[Reviewed]) -> str:
    cells = [
        name,
        len(hands),
        f"{fmean(len(hand.mistakes) for hand in hands):.2f}",
        "{:.2f} ± {:.2f}".format(*interval([hand.risked for hand in hands])),
        "{:.2f} ± {:.2f}".format(*interval([hand.total.lost for hand in hands])),
        "{:.2f} ± {:.2f}".format(
            *interval([best.total.net - hand.total.net for best, hand in zip(baseline, hands, strict=False)])
        ),
        sum(not hand.is_within_bounds for hand in hands),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def priced_again(choice: Choice, verdict: Verdict) -> float:
    comparison = Comparison(choice.view, verdict.best, OTHER_SEED + 1)
    for _ in range(ROUNDS):
        comparison.run([choice.played])
    return comparison.gap(choice.played).loss


def seconds_for(hand: Reviewed) -> float:
    started = time.process_time()
    review(hand.record, hand.seat)
    return time.process_time() - started


def check(greedy: list[Reviewed], count: int) -> None:
    called = [mistake for hand in greedy for mistake in hand.mistakes]
    if sample := Random(0).sample(called, min(count, len(called))):
        first, again = [verdict.loss for _, verdict in sample], [priced_again(*made) for made in sample]
        print(f"Of {len(again)} mistakes priced again, {sum(loss > 0 for loss in again)} were still losses.")
        print(f"They were called at {fmean(first):.2f} on average, and came to {fmean(again):.2f}.")
    seconds = [seconds_for(hand) for hand in greedy[:TIMED]]
    print(f"CPU a review: mean {fmean(seconds):.1f} s, most {max(seconds):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument(
        "--hands", type=int, default=200, help="of the default scoring; normal and leaver play a third"
    )
    parser.add_argument("--other-hands", type=int, default=40, help="of each other scoring")
    parser.add_argument("--checks", type=int, default=40, help="how many mistakes to price again")
    parser.add_argument("--seed", default="report", help="names the deals")
    args = parser.parse_args()
    if min(args.hands // 3, args.other_hands) < 2:
        parser.error("an interval needs at least 6 hands, and 2 other hands")
    print("| scoring, player | hands | mistakes | risked | lost | did worse by | out of bounds |")
    found: dict[tuple[str, str], list[Reviewed]] = {}
    for scoring in SCORINGS:
        counts = dict.fromkeys(("hard", "normal", "greedy"), args.other_hands)
        if scoring == DEFAULT.scoring:
            counts = dict.fromkeys(REVIEWED, args.hands) | dict.fromkeys(
                ("normal", "leaver"), args.hands // 3
            )
        for name, count in counts.items():
            starts = tqdm(
                islice(deals(args.seed, 4, HouseRules(scoring=scoring)), count), total=count, leave=False
            )
            found[scoring, name] = [reviewed(start, n % 4, REVIEWED[name]) for n, start in enumerate(starts)]
            print(row(f"`{scoring}`, {name}", found[scoring, name], found[scoring, "hard"]), flush=True)
    check(found[DEFAULT.scoring, "greedy"], args.checks)


if __name__ == "__main__":
    main()
