"""A table of an event's round: it seats its roster, and deals to whoever is present until its time is up."""

from games.play.kinds import attendance
from games.play.kinds.attendance import roster_of
from games.play.kinds.ordinary import OrdinaryTable
from games.play.roster import READY_SECONDS
from games.play.table import Person, Seat, Table
from games.protocol import state
from games.refusals import Refusal


class EventTable(OrdinaryTable):
    fixed_terms_refusal = "not_host.event"
    has_host = False
    runs_when_empty = True
    allows_solo_pace = False
    may_be_rated = False  # The organiser decides who may enter, and so could arrange results.
    opens_hands = True  # The standings link to the replays.
    wait_seconds = READY_SECONDS
    keeps_countdown = False

    def check_entry(self, table: Table, person: Person) -> None:
        if person.id not in roster_of(table).entrants:
            raise Refusal("not_entered")

    def seat_for(self, table: Table, user_id: int, wanted: int | None) -> int:
        return roster_of(table).entrants.index(user_id)

    def after_sitting(self, table: Table, user_id: int) -> Table:
        return table.but(roster=roster_of(table).with_left(user_id, False))

    def after_leaving(self, table: Table, user_id: int) -> Table:
        return table.but(roster=roster_of(table).with_left(user_id, True))

    def seat_expiry(self, table: Table, seat: Seat) -> None:
        """Nobody loses a seat by being idle or offline."""

    def to_deal_in(self, table: Table) -> list[Seat]:
        return [seat for seat in table.people if seat.present]

    def wants_deal(self, table: Table, seats: list[Seat]) -> bool:
        return not self.is_finished(table)

    def waits_for_more(self, table: Table) -> bool:
        return any(attendance.is_awaited(table, seat) for seat in table.people)

    def after_deal(self, table: Table) -> Table:
        """Whoever has left forfeits the round. Otherwise its leader could sit out until the last hand."""
        roster = roster_of(table)
        return table.but(roster=roster.with_forfeits(roster.left))

    def after_move(self, table: Table, seat: int, timed_out: bool) -> Table:
        mover = table.seats[seat]
        if mover is None or mover.absent:
            return table
        return table.with_seat(mover.but(misses=mover.misses + 1 if timed_out else 0))

    def after_step(self, table: Table, now: float) -> Table:
        return attendance.keep_track(table, now)

    def deadlines(self, table: Table) -> tuple[float | None, ...]:
        return attendance.time_ends_at(table), attendance.gives_up_at(table)

    def enforce_deadlines(self, table: Table, horizon: float) -> Table:
        if (ends_at := attendance.time_ends_at(table)) is not None and ends_at <= horizon:
            table = table.but(roster=roster_of(table).but(time_up=True))
        if (gives_up_at := attendance.gives_up_at(table)) is not None and gives_up_at <= horizon:
            table = table.but(closing=True)
        return table

    def after_outage(self, table: Table, now: float, outage_seconds: float) -> Table:
        if not table.maintenance:
            lost = now - max(table.moved_at, table.resumed_at)
            if outage_seconds:  # A move may have come in between the outage's end and this sweep.
                lost = max(lost, min(outage_seconds, now - table.resumed_at))
            table = table.but(roster=roster_of(table).extended(lost).but(waits_until=None))
        return super().after_outage(table, now, outage_seconds)

    def after_maintenance(self, table: Table, seconds: float) -> Table:
        return table.but(roster=roster_of(table).extended(seconds))

    def after_fault(self, table: Table) -> Table:
        return table.but(roster=roster_of(table).but(faulty=True))

    def is_finished(self, table: Table) -> bool:
        return attendance.is_finished(table)

    def closes_at(self, table: Table) -> float | None:
        return table.moved_at if attendance.lacks_players(table) else super().closes_at(table)

    def before_closing(self, table: Table, now: float) -> Table:
        return attendance.close_round(table, now)

    def event_state(self, table: Table) -> state.EventRound:
        roster, waits_until = roster_of(table), attendance.gives_up_at(table)
        return state.EventRound(roster.event, roster.name, roster.round, roster.ends_at, waits_until)
