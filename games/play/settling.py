"""A finished hand's chips go to the wallets, and the table is free for the next."""

from collections.abc import Mapping

from games.play import presence, seating
from games.play.events import HandSettled, SettlementDue, VoidOrder
from games.play.table import Phase, Table


def ask(table: Table, now: float) -> Table:
    """Does nothing unless there is a finished hand to settle, so a second call is harmless."""
    sound = table.hand is not None and not table.hand.damaged and not table.set_aside
    return table.emit(SettlementDue()) if table.phase is Phase.SETTLING and sound else table


def settle(table: Table, now: float, balances: Mapping[int, int], void: VoidOrder | None = None) -> Table:
    """`balances` are those of everyone at the table, by user id, and locked."""
    assert table.hand is not None and table.phase is Phase.SETTLING
    hand, chips = table.hand.but(settled_at=now), table.hand.chips
    after = {p.user_id: balances[p.user_id] + p.wager + chips[p.seat] for p in hand.dealt_in if p.user_id}
    leavers = tuple(seat.person.id for seat in table.taken if seat.person and seat.left)
    table = presence.with_balances(table, {**balances, **after}).but(hand=hand, phase=Phase.WAITING)
    return seating.seat_claimants(table.emit(HandSettled(hand, after, leavers, void)), now)
