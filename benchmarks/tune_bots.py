"""Tune the planner's weights for one scoring by evolution strategies: `python -m benchmarks.tune_bots`.

Each trial plays the same deals with the weights nudged one way and the opposite way. The weights then move
towards the nudges that won more. Opponents are greedy at a third of the tables, and the planner at the rest.
"""

import argparse
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from tqdm import tqdm

from games.bots.planner import Planner
from games.bots.playout import Scene, play_out
from games.bots.prices import PRICES, Prices
from games.bots.styles import Greedy, Style
from games.bots.weights import WEIGHTS_FILE, Weights, tuned
from games.rules import DEFAULT, Cards
from games.rules.cards import DECK

TRIALS = 12

Table = tuple[list[Cards], int, Style]


@dataclass(frozen=True)
class Prize:
    prices: Prices
    bonus: float
    """Cards that coming out ahead counts for on top of its money."""


def random_table(random: Random, opponent: Style) -> Table:
    deck = [1 << card for card in range(52)]
    random.shuffle(deck)
    players = random.choice((2, 3, 4, 4, 4, 4, 4, 4))
    return [sum(deck[13 * n : 13 * n + 13]) for n in range(players)], random.randrange(players), opponent


def winnings(weights: dict[str, float], tables: list[Table], prize: Prize) -> float:
    """The mean for a hand, on the scale of đếm lá, so that one step size suits every scoring."""
    planner, total = Planner(Weights(**weights), prize.prices), 0.0
    for deal, lead, opponent in tables:
        styles = [planner, *[opponent] * (len(deal) - 1)]
        move = styles[lead].lead(deal[lead], DECK ^ deal[lead], 13, 13 * (len(deal) - 1))
        net = play_out(Scene(prize.prices, lead), deal, styles, lead, move)[0]
        total += net / prize.prices.card + prize.bonus * (net > 0)
    return total / len(tables)


def nudge_size(name: str) -> float:
    """Weights that act on every move are nudged less than those for rare moments."""
    if name in ("danger_fade", "beaten_longer", "beaten_pair", "lead_size"):
        return 0.05
    rare = (
        "_danger",
        "price_doom",
        "_piece",
        "lets_out",
        "block",
        "chop",
        "run_out",
        "frozen",
        "_pairs",
        "quad",
        "owner_out",
        "triple_two",
    )
    return 0.4 if any(part in name for part in rare) else 0.13


def improve(
    weights: dict[str, float], random: Random, rate: float, hands: int, prize: Prize
) -> dict[str, float]:
    opponents: list[Style] = [Greedy(), *[Planner(Weights(**weights), prize.prices)] * 2]
    better = dict(weights)
    for _ in range(TRIALS):
        tables = [random_table(random, opponents[n % 3]) for n in range(hands)]
        nudge = {name: random.choice((-1, 1)) * nudge_size(name) for name in weights}
        up, down = ({name: weights[name] + sign * nudge[name] for name in weights} for sign in (1, -1))
        gain = winnings(up, tables, prize) - winnings(down, tables, prize)
        for name in weights:
            better[name] += rate * gain * nudge[name] / TRIALS
    return better


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scoring", choices=PRICES, default=DEFAULT.scoring)
    parser.add_argument("--bonus", type=float, default=8, help="cards added for a hand that ends ahead")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--rate", type=float, default=2.0, help="the first step size; it falls to a tenth")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--resume", action="store_true", help="start from weights.json, not from the guesses")
    parser.add_argument("--hands", type=int, default=300, help="in each trial")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="default: the bots' own weights.json")
    args = parser.parse_args()
    random = Random(f"tuning {args.seed}")
    prize = Prize(PRICES[args.scoring], args.bonus)
    weights = asdict(tuned()[args.scoring] if args.resume else Weights())
    for done in tqdm(range(args.rounds), unit="round"):
        weights = improve(weights, random, args.rate * (1 - 0.9 * done / args.rounds), args.hands, prize)
    rounded = {name: round(value, 3) for name, value in weights.items()}
    stored = {scoring: asdict(kept) for scoring, kept in tuned().items()} | {args.scoring: rounded}
    args.out.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
