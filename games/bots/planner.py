"""The normal bot: keep the best plan for the hand, and bend it as an opponent nears the end."""

from math import exp

from games.bots.moves import (
    FOUR_PAIRS,
    LOWEST_TWO,
    PAIR,
    SHAPES,
    SINGLE,
    SIZE,
    TALLIES,
    TRIPLE,
    Move,
    take,
    tally,
    top_ranks,
)
from games.bots.plans import Plans, worth
from games.bots.prices import Prices
from games.bots.weights import Weights
from games.rules import Cards

GOES_OUT = 100.0
LAST_CHANCE = 0.4
"""For each card at risk, what it is worth to hold the trick against a lone rival with one card."""


def _doom(hand: Cards, danger: float) -> float:
    return danger * danger * hand.bit_count() / 13


class Planner:
    def __init__(self, w: Weights, prices: Prices) -> None:
        self.w, self.prices = w, prices
        self.plans = Plans(w)
        self._danger = [exp(-abs(w.danger_fade) * (cards - 1)) for cards in range(14)]
        self._for_owner = [w.answer_owner_out, *(w.answer_owner_danger * near for near in self._danger[1:])]
        self._beaten = [0.0, abs(w.beaten_single), abs(w.beaten_pair), *[abs(w.beaten_longer)] * 14]
        self._lead_base = {shape: [self._lead_liking(shape, rank) for rank in range(13)] for shape in SHAPES}

    def _lead_liking(self, shape: int, rank: int) -> float:
        w = self.w
        kind = (
            w.lead_straight
            if shape > FOUR_PAIRS
            else {PAIR: w.lead_pair, TRIPLE: w.lead_triple}.get(shape, 0)
        )
        return (
            kind + w.lead_size * SIZE[shape] + w.lead_height * rank / 12 - w.lead_keep * worth(w, shape, rank)
        )

    def _hold(self, shape: int, top: int, unseen: Cards, rivals: int) -> float:
        """Card counting: roughly the chance that nobody beats this play."""
        if shape == SINGLE:
            higher = (unseen >> top).bit_count()
        elif SIZE[shape] > rivals:
            return 1.0
        else:
            higher = (top_ranks(tally(unseen), shape) >> top + 1).bit_count()
        return exp(-self._beaten[shape] * higher * rivals / unseen.bit_count())

    def _at_risk(self, hand: Cards, played: Cards) -> float:
        """What losing would cost, on the scale of đếm lá."""
        rot = self.prices.rot(hand ^ played) / self.prices.card
        return self.w.at_risk + self.w.at_risk_card * hand.bit_count() + rot

    def lead(self, hand: Cards, unseen: Cards, fewest: int, rivals: int) -> Move:
        pieces = self.plans[tally(hand)][1]
        if len(pieces) == 1:
            return take(hand, *pieces[0])
        w, danger = self.w, self._danger[fewest]
        moves = [take(hand, shape, rank) for shape, rank in pieces]
        holds = [self._hold(shape, top, unseen, rivals) for shape, top, _ in moves]
        for_hold = w.lead_hold + w.lead_hold_danger * danger
        if len(moves) == 2:
            for_hold += w.lead_hold_last_piece
        # With one weak piece at most, playing the others first wins the hand.
        run_out = w.lead_run_out
        for hold in sorted(holds)[1:]:
            run_out *= hold
        for_hold += run_out
        # Pieces come lowest first, so this keeps the highest of each shape.
        highest = {move[0]: (move, hold) for move, hold in zip(moves, holds, strict=True)}
        for_price = (
            w.lead_price + w.lead_price_danger * danger + w.lead_price_doom * _doom(hand, danger)
        ) / self.prices.red_two
        for_size = w.lead_size_danger * danger
        best, best_score = moves[0], -GOES_OUT
        for move, hold in zip(moves, holds, strict=True):
            shape, top, _ = move
            score = self._lead_base[shape][top >> 2] + for_hold * hold + for_size * SIZE[shape]
            if top >= LOWEST_TWO or TRIPLE < shape <= FOUR_PAIRS:
                score += for_price * self.prices.of(move)
            if highest[shape][0] is not move:
                score += w.lead_regain * highest[shape][1]
            if SIZE[shape] == fewest == 1:
                score += (w.lead_lets_out + w.lead_lets_out_single) * (
                    1 - hold
                ) + w.lead_block_height * top / 51
            elif SIZE[shape] == fewest:
                score += w.lead_lets_out * (1 - hold) / fewest
            if score > best_score:
                best, best_score = move, score
        return best

    def answer(
        self,
        hand: Cards,
        pile: Move,
        options: list[Move],
        unseen: Cards,
        fewest: int,
        rivals: int,
        owner: int,
    ) -> Move | None:
        gains = self.gains(hand, pile, options, unseen, fewest, rivals, owner)
        return options[gains.index(best)] if (best := max(gains)) > 0 else None

    def gains(
        self,
        hand: Cards,
        pile: Move,
        options: list[Move],
        unseen: Cards,
        fewest: int,
        rivals: int,
        owner: int,
    ) -> list[float]:
        """How much better than a pass each answer looks."""
        w, plans, counts, danger = self.w, self.plans, tally(hand), self._danger[fewest]
        base = w.answer + w.answer_danger * danger + self._for_owner[owner]
        base += (w.answer_size + w.answer_size_danger * danger) * (SIZE[pile[0]] - 1)
        if hand.bit_count() == 13:
            base += w.answer_frozen + w.answer_frozen_danger * danger
        for_hold = w.answer_hold + w.answer_hold_danger * danger
        doom, whole = _doom(hand, danger), plans[counts][0]
        for_plan = 1 - w.answer_plan_doom * doom
        for_price = w.answer_price + w.answer_price_danger * danger + w.answer_price_doom * doom
        prices, scores = self.prices, []
        for move in options:
            shape, top, cards = move
            if cards == hand:
                scores.append(GOES_OUT)
                continue
            rest, pieces = plans[counts - TALLIES[shape][top >> 2]]
            hold = self._hold(shape, top, unseen, rivals)
            score = base + for_plan * (rest - whole)
            score += hold * (for_hold + w.answer_hold_strength * rest / len(pieces))
            if len(pieces) == 1:
                score += w.answer_last_piece + w.answer_hold_last_piece * hold
            elif len(pieces) == 2:
                score += w.answer_hold_two_pieces * hold
            if SIZE[shape] == fewest:
                score += w.answer_block * top / 51
                if rivals == fewest == 1:
                    score += LAST_CHANCE * hold * self._at_risk(hand, cards)
            if TRIPLE < shape <= FOUR_PAIRS:
                score += w.answer_chop * (prices.of(pile) + prices.of(move) * danger) / prices.red_two
            elif top >= LOWEST_TWO:
                score += (for_price + w.answer_two_exposed * rivals / 39) * prices.of(move) / prices.red_two
            scores.append(score)
        return scores
