"""An ordinary table. Every other kind overrides some of its hooks."""

from games.play.table import Person, Seat, Table
from games.protocol import state


class OrdinaryTable:
    # A table that has this code refuses new terms with it. It has no host, and takes no more bots.
    fixed_terms_refusal: str | None = None
    holds_seats = False  # Nobody loses a seat by being idle or offline, and the table stays open when empty.
    allows_solo_pace = True
    may_be_rated = True
    opens_hands = False  # Anyone may replay its hands, although the table is private.
    keeps_seed = False  # One seed makes all of its deals.
    wait_seconds = 5  # for as long as `waits_for_more`
    keeps_countdown = True  # That wait runs on while no deal is wanted.

    # Who may sit, and what leaving means.

    def check_entry(self, table: Table, person: Person) -> None:
        """Raises a `Refusal` for one who does not belong here."""

    def seat_for(self, table: Table, user_id: int, wanted: int | None) -> int | None:
        return wanted

    def after_sitting(self, table: Table, user_id: int) -> Table:
        return table

    def after_leaving(self, table: Table, user_id: int) -> Table:
        return table

    # When to deal, to whom, and from what.

    def to_deal_in(self, table: Table) -> list[Seat]:
        return [seat for seat in table.taken if seat.bot or (seat.ready and seat.online)]

    def wants_deal(self, table: Table, seats: list[Seat]) -> bool:
        return table.starting or len(seats) == len(table.taken)

    def waits_for_more(self, table: Table) -> bool:
        """Whether a deal that is wanted waits until `deal_at`."""
        has_room = len(table.people) == len(table.taken) < table.terms.size
        return table.gathering and has_room and not table.starting

    def seeds(self, table: Table, playing: list[int]) -> tuple[str, ...]:
        return tuple(seat.seed if seat and seat.number in playing else "" for seat in table.seats)

    def day(self, table: Table) -> str | None:
        """The day until whose end its hands are sealed."""
        return None

    def after_deal(self, table: Table) -> Table:
        return table

    def after_move(self, table: Table, seat: int, timed_out: bool) -> Table:
        return table

    def after_step(self, table: Table, now: float) -> Table:
        return table

    # Its own deadlines, and when it closes.

    def deadlines(self, table: Table) -> tuple[float | None, ...]:
        return ()

    def enforce_deadlines(self, table: Table, horizon: float) -> Table:
        return table

    def after_outage(self, table: Table, now: float, outage_seconds: float) -> Table:
        return table

    def after_maintenance(self, table: Table, seconds: float) -> Table:
        return table

    def after_fault(self, table: Table) -> Table:
        return table

    def closes_at(self, table: Table) -> float | None:
        return None

    def before_closing(self, table: Table, now: float) -> Table:
        return table

    # What the state shows of it.

    def event_state(self, table: Table) -> state.EventRound | None:
        return None

    def daily_state(self, table: Table) -> state.Daily | None:
        return None
