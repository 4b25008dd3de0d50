"""A hand's bill. Amounts are in the unit of its scoring: cards (lá) or points (điểm)."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Payment(NamedTuple):
    payer: int
    payee: int
    cards: int
    reason: str
    item: str | None = None  # What was rotten: a key of the scoring's prices.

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


def nets(payments: Iterable[Payment], seats: int) -> tuple[int, ...]:
    net = [0] * seats
    for payment in payments:
        net[payment.payer] -= payment.cards
        net[payment.payee] += payment.cards
    return tuple(net)
