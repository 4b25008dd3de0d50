"""A hand's bill, from its stored result: the back office does not load the cards that a replay would need."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from games import rules
from games.models import Hand, Participant


class BillLine(NamedTuple):
    payer: Participant | None
    payee: Participant | None
    memo: str
    cards: int | None
    chips: int


def lines(hand: Hand) -> Iterator[BillLine]:
    """What a player's lines as payee come to, less those as payer, is what they won or lost."""
    if not (hand.finished_at and hand.result):
        return
    players = {player.seat: player for player in hand.players.all()}
    for line in hand.result["payments"]:
        paid = rules.Payment(line["from"], line["to"], line["cards"], line["reason"], line.get("item"))
        yield BillLine(
            players[paid.payer], players[paid.payee], paid.memo, paid.cards, paid.cards * hand.stake
        )
    spared = {
        player: player.chips - hand.result["net"][seat] * hand.stake
        for seat, player in players.items()
        if player.chips is not None
    }
    yield from _unpaid(spared)


def _unpaid(spared: dict[Participant, int]) -> Iterator[BillLine]:
    """With several on both sides, nothing says whose shortfall was whose loss, so each has a line alone."""
    payers = [player for player, chips in spared.items() if chips > 0]
    payees = [player for player, chips in spared.items() if chips < 0]
    if len(payers) == 1 or len(payees) == 1:
        for payer, payee in product(payers, payees):
            yield BillLine(payer, payee, "short_funds", None, -min(spared[payer], -spared[payee]))
    else:
        yield from (BillLine(payer, None, "short_funds", None, -spared[payer]) for payer in payers)
        yield from (BillLine(None, payee, "short_funds", None, spared[payee]) for payee in payees)
