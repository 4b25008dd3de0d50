"""Playing several moves out on the same guessed deals, and the gap between two of them."""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from games.bots.levels import PLANNERS
from games.bots.moments import moment_of, scene_of
from games.bots.moves import Move
from games.bots.playout import play_out
from games.bots.styles import Style
from games.bots.view import View
from games.review.guesses import Guesses
from games.rules import TIMEOUT, Cards

BATCH = 12
"""Deals. Each is a few swaps from the last, so only whole batches count as independent."""
FIRST_SWAPS, SWAPS = 300, 16
WORK_PER_CARD, WORK_PER_CARD_PLAYING_ON, WORK_PER_PLAY_OUT = 3, 4, 15
RARE_SWING = 15
"""Cards by which one more deal might yet favour either move."""


class Gap(NamedTuple):
    mean: float
    error: float


class Trials:
    """The deals follow from the view and `name` alone. Trials with different names are independent."""

    def __init__(self, view: View, name: str) -> None:
        self.view, self.scene = view, scene_of(view)
        live = moment_of(view, view.now, view.seat).live
        random = Random(f"review {name} {view.hand} {live} {view.now.step}")
        self._guesses = Guesses(view, PLANNERS[view.now.rules.scoring], random)
        self._guesses.walk(FIRST_SWAPS)
        ends = self.scene.prices.scoring.ends(len(view.now.playing) - 1)
        cards = sum(view.now.hands[seat].bit_count() for seat in view.now.playing if view.now.in_hand(seat))
        self._work_each = (WORK_PER_CARD if ends else WORK_PER_CARD_PLAYING_ON) * cards + WORK_PER_PLAY_OUT
        self.nets: dict[Move | None, list[int]] = {}

    @property
    def work(self) -> int:
        """Effort so far. It is counted, not timed, so that every machine stops at the same deal."""
        return self._guesses.work + self._work_each * sum(map(len, self.nets.values()))

    def run(self, moves: Iterable[Move | None]) -> None:
        """One more batch. A move that sits one out may not come back."""
        results = [(move, self.nets.setdefault(move, [])) for move in moves]
        for _ in range(BATCH):
            self._guesses.walk(SWAPS)
            deal, styles = self._guesses.current()
            for move, nets in results:
                nets.append(self._play_out(deal, styles, move)[self._guesses.me])

    def gap(self, move: Move | None, other: Move | None) -> Gap:
        """How much more `move` nets than `other`."""
        gaps = [this - that for this, that in zip(self.nets[move], self.nets[other], strict=True)]
        count, mean = len(gaps), fmean(gaps)
        spread = sum((gap - mean) ** 2 for gap in gaps) / (count - 1)
        if count > BATCH:
            batches = [fmean(gaps[start : start + BATCH]) for start in range(0, count, BATCH)]
            spread = max(spread, BATCH * variance(batches))
        return Gap(mean, sqrt(spread * count + (RARE_SWING * self.scene.prices.card) ** 2) / count)

    def _play_out(self, deal: Sequence[Cards], styles: Sequence[Style], move: Move | None) -> list[int]:
        view, player = self.view, self._guesses.me
        if move is None and view.now.pile is None:
            after = view.now._replace(leads_lost=0).apply(view.seat, TIMEOUT)
            assert after.turn is not None
            player, (_, live, fewest, rivals, _) = (
                after.playing.index(after.turn),
                moment_of(view, after, after.turn),
            )
            move = styles[player].lead(deal[player], live ^ deal[player], fewest, rivals)
        return play_out(self.scene, deal, styles, player, move)
