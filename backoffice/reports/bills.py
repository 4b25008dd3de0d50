"""A hand's bill, from its stored result: the back office does not load the cards that a replay would need."""

from collections.abc import Iterator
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
    for seat, player in players.items():
        if player.chips is not None and (spared := player.chips - hand.result["net"][seat] * hand.stake):
            payer, payee = (player, None) if spared > 0 else (None, player)
            yield BillLine(payer, payee, "short_funds", None, -abs(spared))
