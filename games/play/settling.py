"""A finished hand's chips go to the wallets and its nets to the sheet, and the table is free for the next."""

from collections.abc import Mapping

from games.play import dealing
from games.play.events import HandSettled, SettlementDue, SheetChanged, VoidOrder
from games.play.people import line, presence, seating
from games.play.table import Phase, Table
from games.play.value import Value


class SettlementFacts(Value, frozen=True):
    balances: Mapping[int, int]  # of everyone at the table, by user id, and locked
    unused_id: str  # for the sheet, if this is its first hand


def ask(table: Table, now: float) -> Table:
    """Does nothing unless there is a finished hand to settle, so a second call is harmless."""
    sound = table.hand is not None and not table.hand.damaged and not table.set_aside
    return table.emit(SettlementDue()) if table.phase is Phase.SETTLING and sound else table


def settle(table: Table, now: float, facts: SettlementFacts, void: VoidOrder | None = None) -> Table:
    assert table.hand is not None and table.phase is Phase.SETTLING
    hand, chips, balances = table.hand.but(settled_at=now), table.hand.chips, facts.balances
    if hand.result:
        sheet = table.sheet.with_hand(hand, facts.unused_id)
        hand = hand.but(sheet_id=sheet.id)
        table = table.but(sheet=sheet).emit(SheetChanged(sheet, hand))
        table = dealing.clear_ready(table) if sheet.over else table  # so that the podium is seen
    after = {p.user_id: balances[p.user_id] + p.wager + chips[p.seat] for p in hand.dealt_in if p.user_id}
    leavers = tuple(seat.person.id for seat in table.taken if seat.person and seat.left)
    table = presence.with_balances(table, {**balances, **after}).but(hand=hand, phase=Phase.WAITING)
    table = seating.seat_claimants(table.emit(HandSettled(hand, after, leavers, void)), now)
    return line.rotate(table, now, hand)
