"""One step of a table: a change, and then what follows by itself from any change."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from games.play import clock, dealing, kinds, staff, terms, turns
from games.play.events import DealDue, Event, HandSettled, TableClosed
from games.play.people import hosting, line, pace, quick_bots, seating
from games.play.sheet import Sheet
from games.play.table import Phase, Table

P = ParamSpec("P")
Change = Callable[Concatenate[Table, float, P], Table]


class Step(NamedTuple):
    table: Table
    events: tuple[Event, ...]


def step(table: Table, now: float, change: Change[P], /, *args: P.args, **kwargs: P.kwargs) -> Step:
    """The last event may be `DealDue` or any may be `SettlementDue`: the caller then owes another step."""
    table = _follow_up(change(table, now, *args, **kwargs), now)
    return Step(table.but(events=()), table.events)


def _follow_up(table: Table, now: float) -> Table:
    if staff.has_damaged_hand(table):
        table = staff.set_aside(table, now)
    table = turns.make_instant_chops(turns.time_out_leavers(table, now), now)
    if table.phase is Phase.WAITING:
        table = _clear_table(table, now)
    table = line.advance(table, now)
    if len(table.taken) < 2:
        table = table.but(opening=True, gathering=table.policy.gathers, deal_at=None)
    table = kinds.of(table).after_step(pace.end_in_company(hosting.keep_a_host(table), now), now)
    if table.phase is Phase.WAITING:
        table = _prepare_deal(table, now)
    table = quick_bots.count_down(_hurry_the_unready(table, now), now)
    return table.but(due_at=clock.next_due(table, now))


def _clear_table(table: Table, now: float) -> Table:
    table = line.advance(seating.free_leavers(table), now)
    kind = kinds.of(table)
    if (closes_at := kind.closes_at(table)) is not None and closes_at <= now and not _just_settled(table):
        table = table.but(closing=True)
    if table.closing:
        table = kind.before_closing(table, now)
    if table.closing or not (table.people or kind.runs_when_empty):
        for seat in (*table.taken, *table.line):
            table = seating.free(table, seat)
        if table.closing or not table.policy.permanent:
            table = table.but(phase=Phase.CLOSED, closed_at=now, closing=False, next_terms=None)
            return table.but(set_aside=False).emit(TableClosed())
        table = table.but(sheet=Sheet(), rotates=False)  # They belonged to the players who have left.
    if (change_at := terms.change_due_at(table)) is not None and change_at <= now:
        table = terms.apply_next(table, now)
    return table


def _prepare_deal(table: Table, now: float) -> Table:
    kind = kinds.of(table)
    if not dealing.is_wanted(table):
        return table.but(starting=False, deal_at=table.deal_at if kind.keeps_countdown else None)
    if kind.waits_for_more(table):
        deal_at = now + kind.wait_seconds if table.deal_at is None else table.deal_at
        if now < deal_at:
            return table.but(deal_at=deal_at)
    return table if _just_settled(table) else table.emit(DealDue())


def _just_settled(table: Table) -> bool:
    """What follows a settlement waits for another commit, so that everyone sees the bill from their seat."""
    return any(isinstance(event, HandSettled) for event in table.events)


def _hurry_the_unready(table: Table, now: float) -> Table:
    people = table.people
    hurries = table.phase is Phase.WAITING and not table.policy.private and not table.is_held
    waiting = [seat for seat in people if hurries and seat.ready and seat.online]
    for seat in people:
        # A program is ready the moment that it sits, and must not unseat the host who let it in.
        someone_waits = any(not (other.program and seat.number == table.host) for other in waiting)
        if seat.ready or not someone_waits:
            if seat.ready_by is not None:
                table = table.with_seat(seat.but(ready_by=None))
        elif seat.ready_by is None:
            table = table.with_seat(seat.but(ready_by=now + clock.READY_SECONDS))
    return table
