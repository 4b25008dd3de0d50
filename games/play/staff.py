"""What an operator does to a table. The back office checks the role and records who did it."""

import hashlib

from games.play import dealing, seating, turns
from games.play.events import SettlementDue, TableSetAside, VoidOrder
from games.play.table import BOT_STAKE_LIMIT, Notice, Phase, Table, TermsChange
from games.refusals import Refusal

BILL_SECONDS = 4


def _check_open(table: Table) -> None:
    if table.phase is Phase.CLOSED:
        raise Refusal("table_closed")


def change_terms(table: Table, now: float, change: TermsChange) -> Table:
    """At once between hands, otherwise after this hand."""
    _check_open(table)
    if any(seat.number >= change.size and not seat.left for seat in table.people_and_claims):
        raise Refusal("seat_taken.in_the_way")
    table = table.but(next_terms=change)
    if table.in_hand:
        return table.announce(now, "changing", reason=change.reason)
    return apply_next_terms(table, now)


def change_due_at(table: Table) -> float | None:
    """When the terms that waited for a hand's end apply. A new size clears the bill, so it is read first."""
    if table.next_terms is None or table.phase is not Phase.WAITING:
        return None
    settled_at = (table.hand.settled_at if table.hand else None) or 0
    return settled_at if table.next_terms.size == table.terms.size else settled_at + BILL_SECONDS


def apply_next_terms(table: Table, now: float) -> Table:
    change = table.next_terms
    assert change is not None
    for seat in table.taken:
        if seat.bot and (seat.number >= change.size or change.stake > BOT_STAKE_LIMIT):
            table = seating.free(table, seat)
    if change.size != table.terms.size:  # The last hand's lists by seat no longer fit the table.
        table = table.but(seats=(table.seats + (None,) * change.size)[: change.size], hand=None)
    table = dealing.clear_ready(table).but(
        terms=table.terms.but(stake=change.stake, size=change.size, turn_seconds=change.turn_seconds),
        next_terms=None,
        server_seed=_another_seed(table.server_seed),  # so that a `ready` on its way is stale
    )
    return table.announce(now, "changed", reason=change.reason)


def _another_seed(server_seed: str) -> str:
    """As secret as the unused seed that it replaces, which is never revealed."""
    return hashlib.sha512(bytes.fromhex(server_seed)).hexdigest()[:64]


def remove_player(table: Table, now: float, user_id: int, reason: str) -> Table:
    """In mid-hand this is as if they had left: the hand is played out and settled."""
    seat = table.seat_of(user_id) or table.claim_of(user_id)
    if seat is None:
        raise Refusal("not_seated.other")
    return seating.expel(table, now, seat, reason)


def eject_player(table: Table, now: float, user_id: int, reason: str) -> Table:
    """For a ban or a suspension, whose reason is nobody else's business."""
    seat = table.seat_of(user_id) or table.claim_of(user_id)
    if seat is None or seat.left:
        return table
    return seating.release(
        table.but(notice=Notice("removed", seat.name, reason, now, only_for=user_id)), seat
    )


def close(table: Table, now: float, reason: str) -> Table:
    """At once between hands, otherwise after this hand."""
    _check_open(table)
    return table.but(closing=True).announce(now, "closing" if table.in_hand else "closed", reason=reason)


def void_hand(table: Table, now: float, hand_id: str, order: VoidOrder) -> Table:
    """Returns every wager. Naming the hand keeps a resent form from voiding the next one."""
    stuck = table.phase is Phase.SETTLING and (table.set_aside or has_damaged_hand(table))
    if table.hand is None or table.hand.id != hand_id or not (table.phase is Phase.PLAYING or stuck):
        raise Refusal("hand_over")
    table = turns.finish(table.but(set_aside=False), now, None)
    return table.announce(now, "voided", reason=order.reason).emit(SettlementDue(order))


def set_maintenance(table: Table, now: float, notice: str | None) -> Table:
    """Follows the site's switch: `notice` is None when it is off."""
    if notice == (table.maintenance.reason if table.maintenance else None):
        return table
    if notice is None:
        return table.but(maintenance=None)
    return table.but(maintenance=Notice("maintenance", "", notice, now))


def has_damaged_hand(table: Table) -> bool:
    return table.hand is not None and table.hand.damaged and not table.hand.voided and table.in_hand


def set_aside(table: Table, now: float) -> Table:
    """Stops the clock and the dealing at a table with a fault. Its players may still leave."""
    if table.set_aside or table.phase is Phase.CLOSED:
        return table
    return table.but(set_aside=True, due_at=None).emit(TableSetAside())
