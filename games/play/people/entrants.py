"""What an event does to a table. Its table has no host, waits for nobody, and closes by itself."""

from collections.abc import Iterable

from games.play.commands import Sender
from games.play.people import seating
from games.play.table import LAST_BILL_SECONDS, Phase, Table
from games.refusals import Refusal


def seat(table: Table, now: float, senders: Iterable[Sender]) -> Table:
    """Those who are expected and free. One who may not play is no longer expected."""
    for sender in senders:
        is_free = not (sender.seated_at or sender.claim_at)
        if is_free and (roster := table.roster) and sender.user_id in roster.expected:
            try:
                table = seating.take_seat(table, now, sender)
            except Refusal as refusal:
                if refusal.code in ("suspended", "removed"):
                    table = table.but(roster=roster.with_left(sender.user_id, True))
    return table


def call_away(table: Table, now: float, user_id: int) -> Table:
    """At another table: gives up the player's seat, after their hand. Another event keeps its player."""
    own = table.seat_of(user_id) or table.claim_of(user_id)
    if own is None or own.left or (table.roster and not table.set_aside):
        return table
    return seating.release(table, own, after_hand=not table.set_aside)


def expect_again(table: Table, now: float, sender: Sender) -> Table:
    roster = table.roster
    if roster is None or table.phase is Phase.CLOSED or sender.user_id not in roster.entrants:
        return table
    own = table.seat_of(sender.user_id)
    is_barred = dict(table.barred).get(sender.user_id, 0) > now or (sender.person and sender.person.suspended)
    if own and not (own.left and (is_barred or sender.seated_at or sender.claim_at)):
        table = table.with_seat(own.but(misses=0, leaving=False, left=False))
    return table.but(roster=roster.with_left(sender.user_id, False))


def strike(table: Table, now: float, user_id: int) -> Table:
    if table.roster is None or table.phase is Phase.CLOSED:
        return table
    entrants = tuple(None if other == user_id else other for other in table.roster.entrants)
    table, own = table.but(roster=table.roster.but(entrants=entrants)), table.seat_of(user_id)
    return seating.expel(table, now, own) if own and not own.left else table


def stop(table: Table, now: float) -> Table:
    """The hand in play is the last."""
    assert table.roster is not None
    return table.but(roster=table.roster.but(time_up=True))


def time_ends_at(table: Table) -> float | None:
    """Only the clock ends a round's time, since it alone knows of outages."""
    roster = table.roster
    return roster.ends_at if roster and not (roster.time_up or table.maintenance) else None


def closes_at(table: Table) -> float | None:
    """For an event's table between hands, once it has nothing more to deal."""
    if table.roster is None or table.phase is not Phase.WAITING:
        return None
    if table.sheet.over or table.roster.time_up:
        return table.moved_at + LAST_BILL_SECONDS
    return table.moved_at if len(table.roster.expected) < 2 else None


def take_leave(table: Table) -> Table:
    """Frees every seat, and notes for the event who did not see the round through."""
    roster, sheet = table.roster, table.sheet
    assert roster is not None
    unplayed = {user_id for user_id in roster.entrants if user_id} - {total.user_id for total in sheet.totals}
    quitters = set() if sheet.over or roster.time_up else set(roster.left)
    missing = {user_id for user_id in unplayed if user_id and (sheet.hands or not table.seat_of(user_id))}
    gone = {
        user_id
        for user_id in (*quitters, *missing, *roster.forfeits)
        if user_id and not table.seat_of(user_id)
    }
    absent = {own.person.id for own in table.people if own.person and own.absent}
    closed = roster.with_forfeits(quitters | missing).but(away=tuple(sorted(gone | absent)))
    for own in table.people:
        table = seating.free(table, own)
    return table.but(roster=roster.but(forfeits=()) if roster.faulty else closed)
