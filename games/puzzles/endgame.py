"""A position as the solver sees it, and every move that can follow. The rules judge each one.

A pass says nothing of a hand, so each of the others may hold any of the unseen cards, up to their count.
Letting them pick their cards only as they play them therefore covers every way that the cards could lie.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from games import rules
from games.rules import PASS, Cards, Play, Position

YOU = 0
_FOUR_PAIRS_SIZE = 8


class Move(NamedTuple):
    seat: int
    action: str
    after: "Endgame"


class Endgame(NamedTuple):
    position: Position
    unseen: Cards | None  # None if the others' hands are real. Otherwise only their sizes mean anything.

    @property
    def hand(self) -> Cards:
        return self.position.hands[YOU]

    @property
    def key(self) -> Hashable:
        """All that decides who goes out first."""
        position = self.position
        hands = position.hands if self.unseen is None else tuple(map(int.bit_count, position.hands))
        trick = position.pile, position.pile_seat, position.passed, position.sat_out
        return self.hand, self.unseen, hands, position.turn, trick

    def play(self, action: str) -> "Endgame":
        """After an action of the solver's. Raises `IllegalAction`."""
        return Endgame(self.position.apply(YOU, action), self.unseen)

    def choices(self) -> Iterator[Move]:
        """What the solver may do on their turn, the strongest first."""
        position = self.position.close_last_call()
        for play in _strongest_first(position.legal_plays(YOU)):
            yield Move(YOU, play.text, self.play(play.text))
        if position.can_pass(YOU):
            yield Move(YOU, PASS, self.play(PASS))

    def replies(self) -> Iterator[Move]:
        """What any of the others may do, in turn or out of it, the strongest first."""
        position, turn = self.position, self.position.turn
        if position.last_call:  # Nobody chops, and the pile's owner leads.
            closed = Endgame(position.close_last_call(), self.unseen)
            yield from closed.replies()
        for seat in position.playing:
            if seat != YOU and (seat == turn or position.hands[seat].bit_count() >= _FOUR_PAIRS_SIZE):
                for play in _strongest_first(self._plays_of(seat)):
                    yield Move(seat, play.text, self._after(seat, play))
        if turn is not None and turn != YOU and position.can_pass(turn):
            yield Move(turn, PASS, Endgame(position.apply(turn, PASS), self.unseen))

    @property
    def awaits_you(self) -> bool:
        return self.position.close_last_call().turn == YOU

    def _plays_of(self, seat: int) -> list[Play]:
        if self.unseen is None:
            return self.position.legal_plays(seat)
        count = self.position.hands[seat].bit_count()
        return [play for play in self._holding(seat, self.unseen).legal_plays(seat) if play.size <= count]

    def _after(self, seat: int, play: Play) -> "Endgame":
        if self.unseen is None:
            return Endgame(self.position.apply(seat, play.text), None)
        unseen, kept = self.unseen ^ play.cards, self.position.hands[seat].bit_count() - play.size
        hand = play.cards | sum(rules.each_card(unseen)[:kept])
        return Endgame(self._holding(seat, hand).apply(seat, play.text), unseen)

    def _holding(self, seat: int, cards: Cards) -> Position:
        hands = self.position.hands
        return self.position._replace(hands=(*hands[:seat], cards, *hands[seat + 1 :]))


def _strongest_first(plays: list[Play]) -> list[Play]:
    return sorted(plays, key=lambda play: (play.size, play.cards), reverse=True)
