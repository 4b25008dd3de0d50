"""Does the rating put bots in order, and can throwaway accounts buy it? `python -m benchmarks.ratings`

A site's players are of five strengths. Companies of four, or now and then two or three, play a few hands and
part. The hands are played by the bots' fast engine and rated by the site's own arithmetic, all from a seed.
"""

import argparse
import copy
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from random import Random
from statistics import fmean
from typing import Any

from games.bots.levels import PLANNERS
from games.bots.moves import Move
from games.bots.playout import Scene, play_out
from games.bots.prices import PRICES
from games.bots.styles import Greedy, Style
from games.features.ratings.arithmetic import Book
from games.play.rating import shown
from games.rules import Payment
from games.rules.cards import DECK
from games.rules.scorings import Ending
from games.rules.scorings.cards import CardsLeft

# How often each plays the normal bot's move, and not the easy bot's.
STRENGTHS = (0, 0.25, 0.5, 0.75, 1)
SIZES, SITTING = (2, 3, 4, 4, 4, 4, 4, 4), 5
MARKS = (10, 30, 60, 100, 200, 400)
THROWAWAYS, FARM_HANDS = range(-10, 0), 300
FARMER = -11
EASY, NORMAL = Greedy(), PLANNERS["cards"]


class Mixed:
    def __init__(self, strength: float, random: Random) -> None:
        self.strength, self.random = strength, random

    def lead(self, *moment: Any) -> Move:
        return (NORMAL if self.random.random() < self.strength else EASY).lead(*moment)

    def answer(self, *moment: Any) -> Move | None:
        return (NORMAL if self.random.random() < self.strength else EASY).answer(*moment)


class Throwing(Greedy):
    """Never answers."""

    def answer(self, *moment: Any) -> None:
        return None


class Billing(CardsLeft):
    """Keeps the last bill, since the engine returns only the nets."""

    def payments(self, ending: Ending) -> Iterator[Payment]:
        self.bill = list(super().payments(ending))
        return iter(self.bill)


BILLING = Billing()
BILLED = copy.copy(PRICES["cards"])
object.__setattr__(BILLED, "scoring", BILLING)


def play(styles: Sequence[Style], random: Random) -> list[Payment]:
    deck, seats = random.sample([1 << card for card in range(52)], 52), range(len(styles))
    deal, lead = [sum(deck[13 * seat : 13 * seat + 13]) for seat in seats], random.choice(seats)
    move = styles[lead].lead(deal[lead], DECK ^ deal[lead], 13, 13 * (len(deal) - 1))
    nets, bill = play_out(Scene(BILLED, lead), deal, styles, lead, move), BILLING.bill
    # What the bill does not explain was paid for chops.
    rest = [nets[seat] - sum(paid.cards_for(seat) for paid in bill) for seat in seats]
    for payer, payee in product(seats, seats):
        if (cards := min(-rest[payer], rest[payee])) > 0:
            bill.append(Payment(payer, payee, cards, "chop"))
            rest[payer], rest[payee] = rest[payer] + cards, rest[payee] - cards
    return bill


class Site:
    def __init__(self, people: int, seed: int) -> None:
        self.random, self.book, self.people = Random(seed), Book(), range(people)
        self.strengths = {user: STRENGTHS[user % len(STRENGTHS)] for user in self.people}
        self.styles: dict[int, Style] = {u: Mixed(s, self.random) for u, s in self.strengths.items()}
        self.styles |= {FARMER: EASY} | dict.fromkeys(THROWAWAYS, Throwing())
        self.nets: dict[int, int] = defaultdict(int)
        self.seats_played = 0

    def hand(self, users: Sequence[int], leaves: Callable[[int], Sequence[int]] = lambda net: ()) -> None:
        """`leaves` is told the first seat's net, and says which seats left."""
        bill = play([self.styles[user] for user in users], self.random)
        self.book.rate(dict(enumerate(users)), bill, leaves(sum(paid.cards_for(0) for paid in bill)))
        for seat, user in enumerate(users):
            self.nets[user] += sum(paid.cards_for(seat) for paid in bill)

    def play_until(self, hands_each: int) -> None:
        while self.seats_played < hands_each * len(self.people):
            users = self.random.sample(self.people, self.random.choice(SIZES))
            for _ in range(SITTING):
                self.hand(self.random.sample(users, len(users)))
            self.seats_played += SITTING * len(users)

    def rating(self, user: int) -> int:
        return shown(self.book.players[user].rating) if user in self.book.players else 1500

    def means(self) -> list[float]:
        return [fmean(self.rating(u) for u in self.people if self.strengths[u] == s) for s in STRENGTHS]

    def in_order(self, score: Callable[[int], float], gap: float) -> float:
        """The share of the pairs at least `gap` apart in strength whose stronger player scores more."""
        pairs = combinations(sorted(self.people, key=self.strengths.__getitem__), 2)
        return fmean(score(a) < score(b) for a, b in pairs if self.strengths[b] - self.strengths[a] >= gap)

    def fork(self) -> "Site":
        other = copy.copy(self)
        other.book = replace(self.book, players=dict(self.book.players), pairs=dict(self.book.pairs))
        return other


def leave(site: Site) -> None:
    for _ in range(FARM_HANDS):
        site.hand([FARMER, *site.random.sample(THROWAWAYS, 3)], lambda net: (1, 2, 3))


def throw(site: Site) -> None:
    for _ in range(FARM_HANDS):
        site.hand([FARMER, *site.random.sample(THROWAWAYS, site.random.choice((1, 3)))])


def season_and_throw(site: Site) -> None:
    for _ in range(FARM_HANDS):
        site.hand(site.random.sample(THROWAWAYS, 4))
    throw(site)


def throw_in_company(site: Site) -> None:
    for _ in range(FARM_HANDS):
        site.hand([FARMER, *site.random.sample(THROWAWAYS, 2), site.random.choice(site.people)])


def cancel_losses(site: Site) -> None:
    for _ in range(FARM_HANDS):
        users = [FARMER, site.random.choice(THROWAWAYS), *site.random.sample(site.people, 2)]
        site.hand(users, lambda net: (1,) if net < 0 else ())


ATTACKS = {
    "they leave": leave,
    "they lose on purpose": throw,
    "the same, once no longer provisional": season_and_throw,
    "two lose on purpose beside a stranger": throw_in_company,
    "one leaves whenever the farmer loses": cancel_losses,
}


def attack(site: Site, plan: Callable[[Site], None]) -> tuple[int, int]:
    """The best rating that the farmer had at any moment, and the place that it gives."""
    site, best = site.fork(), 0
    hand = site.hand

    def watched(*args: Any) -> None:
        nonlocal best
        hand(*args)
        best = max(best, site.rating(FARMER))

    site.hand = watched  # type: ignore[method-assign,assignment]
    plan(site)
    return best, 1 + sum(site.rating(user) > best for user in site.people)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.ratings", description=__doc__)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    sites = [Site(options.people, seed) for seed in range(options.seeds)]
    print(
        "hands each | mean rating by strength | sites in order | pairs in order: normal/easy, all (by nets)"
    )
    tenth = options.people // 10
    for mark in MARKS:
        for site in sites:
            site.play_until(mark)
        means = [site.means() for site in sites]
        print(
            f"{mark:10} |",
            *(f"{fmean(column):.0f}" for column in zip(*means, strict=True)),
            f"| {sum(row == sorted(row) for row in means)} of {len(sites)} |",
            *(f"{fmean(site.in_order(site.rating, gap) for site in sites):.0%}" for gap in (1, 0.25)),
            f"({fmean(site.in_order(site.nets.__getitem__, 0.25) for site in sites):.0%})",
            f"| top tenth from {min(sorted(map(site.rating, site.people))[-tenth] for site in sites)}",
        )
    for name, plan in ATTACKS.items():
        ratings, places = zip(*(attack(site, plan) for site in sites), strict=True)
        print(
            f"{name}: best rating {max(ratings)}, places {places}, in the top tenth: {min(places) <= tenth}"
        )


if __name__ == "__main__":
    main()
