"""How fast the rules are, in CPU time on one core: `python -m benchmarks.rules`."""

import argparse
import platform
import random
import statistics
import time
from collections.abc import Callable

from games.rules import PASS, Deal, Position, fair_deal, plays_in


def fresh_deal(rng: random.Random) -> Deal:
    return fair_deal(rng.randbytes(32), [""] * 4, range(4))


def play_out(deal: Deal, rng: random.Random, *, pass_freely: bool) -> int:
    """Play one hand at random, as a client would (actions are text), and bill it. Returns its actions."""
    position = Position.start(deal.hands, deal.lead, opening=False)
    while position.winner is None:
        seat = position.turn
        if seat is None:
            position = position.close_last_call()
            continue
        plays = position.legal_plays(seat)
        choice = int(rng.random() * (len(plays) + (pass_freely and position.can_pass(seat))))
        position = position.apply(seat, plays[choice].text if choice < len(plays) else PASS)
    position.result()
    return position.step


def measure(work: Callable[[Deal], int], deals: list[Deal]) -> tuple[float, float]:
    """CPU microseconds a deal, and the mean of what `work` counts."""
    start = time.process_time()
    counted = sum(map(work, deals))
    return (time.process_time() - start) / len(deals) * 1e6, counted / len(deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="fresh deals for each round of each figure")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    rng = random.Random(1)
    jobs: dict[str, Callable[[Deal], int]] = {
        "legal leads of a 13-card hand (plays)": lambda deal: len(plays_in(deal.hands[0] or 0)),
        "whole hand, passing when nothing beats (actions)": lambda d: play_out(d, rng, pass_freely=False),
        "whole hand, a pass as likely as any play (actions)": lambda d: play_out(d, rng, pass_freely=True),
        "fair deal (hands)": lambda _: len(fresh_deal(rng).hands),
    }
    print(f"Python {platform.python_version()}, four players, median of {args.rounds} x {args.deals} deals")
    for name, work in jobs.items():
        rounds = [measure(work, [fresh_deal(rng) for _ in range(args.deals)]) for _ in range(args.rounds)]
        micros, counted = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name:52} {counted:5.1f}  {micros:7.1f} µs  {1e6 / micros:8,.0f} a second")


if __name__ == "__main__":
    main()
