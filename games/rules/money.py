"""Who pays whom at the end of a hand, in cards (lá)."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .cards import (
    BELOW_TWOS,
    BLACK,
    HAND_SIZE,
    RED,
    THREE_OF_SPADES,
    TWOS,
    Cards,
)
from .combinations import Play
from .plays import bombs_in

PRICES = {"black_two": 3, "red_two": 6, "three_pairs": 6, "quad": 12, "four_pairs": 16}
INSTANT_WIN_CARDS = 26
FROZEN_CARDS = 26


class Payment(NamedTuple):
    payer: int
    payee: int
    cards: int
    reason: str
    item: str | None = None  # What was rotten: a key of PRICES.

    @property
    def memo(self) -> str:
        """The reason, with the item if there is one: `rotten:red_two`."""
        return f"{self.reason}:{self.item}" if self.item else self.reason

    def cards_for(self, seat: int) -> int:
        """What this seat gains by it: negative for the payer, and 0 for a third player."""
        return ((self.payee == seat) - (self.payer == seat)) * self.cards

    def to_json(self) -> dict[str, Any]:
        line = {"from": self.payer, "to": self.payee, "cards": self.cards, "reason": self.reason}
        return {**line, "item": self.item} if self.item else line


class Result(NamedTuple):
    winner: int
    instant_win: str | None
    net: tuple[int, ...]
    payments: tuple[Payment, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "winner": self.winner,
            "instant_win": self.instant_win,
            "net": list(self.net),
            "payments": [payment.to_json() for payment in self.payments],
        }


def nets(payments: Sequence[Payment], seats: int) -> tuple[int, ...]:
    net = [0] * seats
    for payment in payments:
        net[payment.payer] -= payment.cards
        net[payment.payee] += payment.cards
    return tuple(net)


def instant_win_payments(playing: Sequence[int], winner: int) -> Iterator[Payment]:
    return (Payment(seat, winner, INSTANT_WIN_CARDS, "instant_win") for seat in playing if seat != winner)


def losers_payments(hands: Sequence[Cards], winner: int, last_play: Play) -> Iterator[Payment]:
    """Cóng, đút 3 bích or the cards left, and on top of that thối."""
    for seat, hand in enumerate(hands):
        left = hand.bit_count()
        if not left:
            continue
        if left == HAND_SIZE:
            yield Payment(seat, winner, FROZEN_CARDS, "frozen")
        elif last_play.cards == THREE_OF_SPADES:
            yield Payment(seat, winner, 2 * left, "three_of_spades")
        else:
            yield Payment(seat, winner, left, "cards_left")
        for item in rotten_items(hand):
            yield Payment(seat, winner, PRICES[item], "rotten", item)


def chop_price(beaten: Play) -> int:
    """What a chopped play adds to the chain. 2s cost their sum, four of them too."""
    return _price(_twos(beaten.cards)) or PRICES[beaten.kind]


def rotten_items(hand: Cards) -> list[str]:
    """The 2s and bombs in a hand, each card counted once, in the dearest reading."""
    return _twos(hand) + _dearest_bombs(hand & BELOW_TWOS)


def _price(items: list[str]) -> int:
    return sum(PRICES[item] for item in items)


def _twos(cards: Cards) -> list[str]:
    twos = cards & TWOS
    return ["black_two"] * (twos & BLACK).bit_count() + ["red_two"] * (twos & RED).bit_count()


def _dearest_bombs(cards: Cards) -> list[str]:
    readings = [[bomb.kind.value, *_dearest_bombs(cards ^ bomb.cards)] for bomb in bombs_in(cards)]
    return max(readings, key=_price) if readings else []
