"""Plays one bot against a table of another.

Every deal is played once with the bot in each seat, so luck with the cards largely cancels. The rules referee
every move, and each bot is told only what its seat may see.
"""

import hashlib
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice
from statistics import fmean, stdev

from tqdm import tqdm

from games.bots import choose, position_of
from games.rules import DEFAULT, PASS, HouseRules, Position, Record, Result, fair_deal

Timings = dict[str, list[float]]


@dataclass
class Score:
    """One entry a deal, averaged over its rotations: hands that share cards are not independent."""

    firsts: list[float] = field(default_factory=list)
    nets: list[float] = field(default_factory=list)
    seconds: Timings = field(default_factory=lambda: defaultdict(list))


def deals(seed: str, players: int, rules: HouseRules = DEFAULT) -> Iterator[Record]:
    """Endless fair deals, without the instant wins, in which nobody plays."""
    for number in count():
        deal = fair_deal(hashlib.sha256(f"arena {seed} {number}".encode()).digest(), [""] * 4, range(players))
        record = Record(deal.hands, deal.lead, opening=False, rules=rules)
        if not record.replay().over:
            yield record


def play_hand(record: Record, levels: Sequence[str], seconds: Timings) -> Result:
    position = record.replay()
    while (result := position.result()) is None:
        for seat in _seats_to_ask(position):
            view = position_of(record, seat)
            started = time.process_time()
            action = choose(levels[seat], view)
            seconds[levels[seat]].append(time.process_time() - started)
            if action != PASS or seat == position.turn:
                position = position.apply(seat, action)
                record = replace(record, actions=(*record.actions, (seat, action)))
                break
        else:
            position = position.close_last_call()
    return result


def _seats_to_ask(position: Position) -> list[int]:
    """Whoever could chop out of turn, then the seat to move."""
    choppers = [seat for seat in position.playing if seat != position.turn and position.legal_plays(seat)]
    return choppers if position.turn is None else [*choppers, position.turn]


def match(
    level: str, against: str, deal_count: int, seed: str, players: int = 4, scoring: str = DEFAULT.scoring
) -> Score:
    score, records = Score(), deals(seed, players, HouseRules(scoring=scoring))
    for record in tqdm(islice(records, deal_count), total=deal_count, unit="deal"):
        results = [
            play_hand(
                record, [level if other == seat else against for other in range(players)], score.seconds
            )
            for seat in range(players)
        ]
        score.firsts.append(fmean(result.winner == seat for seat, result in enumerate(results)))
        score.nets.append(fmean(result.net[seat] for seat, result in enumerate(results)))
    return score


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval."""
    return fmean(values), 1.96 * stdev(values) / len(values) ** 0.5


def report(score: Score, players: int, unit: str) -> str:
    first, first_error = interval(score.firsts)
    net, net_error = interval(score.nets)
    return "\n".join(
        [
            f"hands: {len(score.nets) * players} ({len(score.nets)} deals)",
            f"first places: {first:.1%} ± {first_error:.1%} (par {1 / players:.1%})",
            f"net {unit} a hand: {net:+.2f} ± {net_error:.2f}",
            *(
                f"CPU a move, {level}: mean {1000 * fmean(times):.1f} ms, max {1000 * max(times):.1f} ms"
                for level, times in score.seconds.items()
            ),
        ]
    )
