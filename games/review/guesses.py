"""Guessing the hidden cards: deals that fit the counts, favouring those that explain how each player acted.

Nobody says who the opponents are. Each is taken to be either greedy or a planner who sometimes strays, and
the deal and the styles are drawn together by a Metropolis walk that swaps cards between hands.
"""

from math import exp
from random import Random
from typing import NamedTuple

from games.bots.moments import Moment, moment_of
from games.bots.moves import Move, answers, move_of, tally
from games.bots.planner import Planner
from games.bots.styles import Greedy, Style
from games.bots.view import View, cards_in
from games.rules import TIMEOUT, Cards, each_card

GREEDY = Greedy()
GREEDY_PRIOR = 0.4
# How likely a planner is to lead another piece of the plan, and to do something that makes no sense.
OTHER_PIECE, STRAY = 0.2, 0.03
TOLERANCE = 0.25
"""An answer that scores this much below the best is e times less likely."""


class Clue(NamedTuple):
    """A choice that a player made, and the cards that they have played since, those included."""

    moment: Moment
    move: Move | None
    since: Cards


def clues_about(view: View, seat: int) -> list[Clue]:
    """A time-out is no choice, and a chop out of turn is an obvious one, so neither is a clue."""
    return [
        Clue(
            moment_of(view, position, seat),
            move_of(cards) if (cards := cards_in(action)) else None,
            position.hands[seat] ^ view.now.hands[seat],
        )
        for position, actor, action in view.history
        if actor == seat == position.turn and action != TIMEOUT
    ]


def _alike(move: Move | None, other: Move | None) -> bool:
    if move is None or other is None:
        return move is other
    return move[0] == other[0] and move[1] >> 2 == other[1] >> 2


class Opponent:
    def __init__(self, clues: list[Clue], planner: Planner) -> None:
        self.clues, self.planner = clues, planner
        self.work = 0
        # The cards shown since often prove that a player is not greedy, whatever else they hold.
        self.may_be_greedy = self._acted_greedily(0)
        self._fits: dict[Cards, tuple[float, float]] = {}

    def fit(self, hand: Cards) -> tuple[float, float]:
        """How well this hand explains the player's actions, and the chance that they are then greedy."""
        if hand not in self._fits:
            greedy = GREEDY_PRIOR if self.may_be_greedy and self._acted_greedily(hand) else 0.0
            total = greedy + (1 - GREEDY_PRIOR) * self._planner_likelihood(hand)
            self._fits[hand] = total, greedy / total
        return self._fits[hand]

    def _acted_greedily(self, hand: Cards) -> bool:
        for moment, move, since in self.clues:
            self.work += 1
            if moment.pile:
                options = answers(hand | since, moment.pile)
                if not _alike(move, options[0] if options else None):
                    return False
            elif not _alike(move, GREEDY.lead(hand | since, 0, 0, 0)):
                return False
        return True

    def _planner_likelihood(self, hand: Cards) -> float:
        likelihood = 1.0
        for (pile, live, fewest, rivals, owner), move, since in self.clues:
            held = hand | since
            self.work += 1
            if pile and (options := answers(held, pile)):
                self.work += 3
                gains = self.planner.gains(held, pile, options, live ^ held, fewest, rivals, owner)
                taken = max(
                    (g for g, option in zip(gains, options, strict=True) if _alike(move, option)), default=0
                )
                likelihood *= max(STRAY, exp((taken - max(0, *gains)) / TOLERANCE))
            elif move and not pile:
                self.work += 4
                if (move[0], move[1] >> 2) not in self.planner.plans[tally(held)][1]:
                    likelihood *= STRAY
                elif not _alike(move, self.planner.lead(held, live ^ held, fewest, rivals)):
                    likelihood *= OTHER_PIECE
        return likelihood


class Guesses:
    def __init__(self, view: View, planner: Planner, random: Random) -> None:
        self.planner, self.random = planner, random
        self.me = view.now.playing.index(view.seat)
        seats = [seat for seat in view.now.playing if seat != view.seat and view.now.hands[seat]]
        self.known = [
            (player, view.now.hands[seat])
            for player, seat in enumerate(view.now.playing)
            if seat not in seats
        ]
        """The hands that need no guess: the bot's own, and the empty ones."""
        self.opponents = [Opponent(clues_about(view, seat), planner) for seat in seats]
        unseen = each_card(moment_of(view, view.now, view.seat).live ^ view.hand)
        random.shuffle(unseen)
        self.piles = [[unseen.pop() for _ in range(view.now.hands[seat].bit_count())] for seat in seats]
        if unseen:
            # The undealt cards are one more hand, about which there is no clue.
            self.piles.append(unseen)
            self.opponents.append(Opponent([], planner))
        self.hands = [sum(pile) for pile in self.piles]
        self.others = len(seats)
        self.swaps = 0

    @property
    def work(self) -> int:
        """Effort so far, in the units of the search's budget."""
        return self.swaps + sum(opponent.work for opponent in self.opponents)

    def walk(self, swaps: int) -> None:
        chance, piles, hands, count = self.random.random, self.piles, self.hands, len(self.piles)
        if count == 1:  # The only other player with cards holds all that are unseen.
            return
        self.swaps += swaps
        for _ in range(swaps):
            a = int(chance() * count)
            b = (a + 1 + int(chance() * (count - 1))) % count
            i, j = int(chance() * len(piles[a])), int(chance() * len(piles[b]))
            both = piles[a][i] | piles[b][j]
            fit_a, fit_b = self.opponents[a].fit, self.opponents[b].fit
            needed = chance() * fit_a(hands[a])[0] * fit_b(hands[b])[0]
            # No fit is above 1, so the first alone can refuse the swap.
            first = fit_a(hands[a] ^ both)[0]
            if first > needed and first * fit_b(hands[b] ^ both)[0] > needed:
                piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
                hands[a] ^= both
                hands[b] ^= both

    def current(self) -> tuple[list[Cards], list[Style]]:
        """A hand and a style for every player, in order of play."""
        deal = self.hands[: self.others]
        styles: list[Style] = [
            GREEDY if self.random.random() < opponent.fit(hand)[1] else self.planner
            for opponent, hand in zip(self.opponents, deal, strict=False)
        ]
        for player, hand in self.known:
            deal.insert(player, hand)
            styles.insert(player, self.planner)
        return deal, styles
