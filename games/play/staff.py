"""What an operator does to a table. The back office checks the role and records who did it."""

from games.play import kinds, terms, turns
from games.play.events import SettlementDue, TableSetAside, VoidOrder
from games.play.people import seating
from games.play.table import Notice, Phase, Table, Terms, TermsChange
from games.refusals import Refusal


def change_terms(table: Table, now: float, wanted: Terms, reason: str) -> Table:
    """The house rules and whether programs may sit stay as they are, or as the host has asked."""
    wanted = wanted.but(house_rules=table.coming_terms.house_rules, programs=table.coming_terms.programs)
    return terms.change(table, now, TermsChange(wanted, reason))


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
    notice = Notice("removed", seat.name, reason, now, only_for=user_id)
    return seating.release(table.with_notice(notice), seat)


def close(table: Table, now: float, reason: str) -> Table:
    """At once between hands, otherwise after this hand."""
    if table.phase is Phase.CLOSED:
        raise Refusal("table_closed")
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
    if table.maintenance:
        table = kinds.of(table).after_maintenance(table, now - table.maintenance.at)
    if notice is None:
        return table.but(maintenance=None)
    return table.but(maintenance=Notice("maintenance", "", notice, now))


def has_damaged_hand(table: Table) -> bool:
    return table.hand is not None and table.hand.damaged and not table.hand.voided and table.in_hand


def set_aside(table: Table, now: float) -> Table:
    """Stops the clock and the dealing at a table with a fault. Its players may still leave."""
    if table.set_aside or table.phase is Phase.CLOSED:
        return table
    return kinds.of(table).after_fault(table).but(set_aside=True, due_at=None).emit(TableSetAside())
