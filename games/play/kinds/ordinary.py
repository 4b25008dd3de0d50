"""An ordinary table. Every other kind overrides some of its hooks."""

from games.play import no_clock
from games.play.commands import Sender
from games.play.hand import Hand
from games.play.table import Person, Phase, Seat, Table
from games.protocol import state

OFFLINE_SECONDS = 60
PRIVATE_OFFLINE_SECONDS = 30 * 60
LAST_BILL_SECONDS = 5  # before a table closes by itself, for the players to see the end from their seats


class OrdinaryTable:
    fixed_terms_refusal: str | None = None  # If set, its code refuses the host's and staff's changes.
    has_host = True  # Without one, it takes no more bots either.
    runs_when_empty = False  # It stays open, and its deadlines run, whether or not anybody sits.
    has_turn_clock = True  # Without one, nobody's turn is ever played for them.
    waits_for_bots = False  # A bot that is late is asked again, and no weaker one stands in for it.
    gives_hints = True
    allows_solo_pace = True
    may_be_rated = True
    opens_hands = False  # Anyone may replay its hands, although the table is private.
    keeps_seed = False  # One seed makes all of its deals.
    wait_seconds = 5  # How long a deal waits while `waits_for_more` is true.
    keeps_countdown = True  # That wait runs on even while no deal is wanted.

    # Who may sit, and what leaving means.

    def reserved_for(self, table: Table) -> int | None:
        """The only user who may sit or watch, if there is one."""
        return None

    def check_entry(self, table: Table, person: Person) -> None:
        """Raises a `Refusal` for one who does not belong here."""

    def check_may_play_on(self, table: Table, sender: Sender) -> None:
        """Raises a `Refusal` for one who may not sit, stay or get ready, though they may finish a hand."""

    def seat_for(self, table: Table, user_id: int, wanted: int | None) -> int | None:
        return wanted

    def after_sitting(self, table: Table, user_id: int) -> Table:
        return table

    def after_leaving(self, table: Table, user_id: int) -> Table:
        return table

    def seat_expiry(self, table: Table, seat: Seat) -> tuple[float, str] | None:
        """When a seat or a claim will be freed and why, unless its player acts."""
        if table.has_wager(seat):
            return None
        ends = [] if seat.ready_by is None else [(seat.ready_by, "idle")]
        if seat.offline_since is not None:
            kept = PRIVATE_OFFLINE_SECONDS if table.policy.private else OFFLINE_SECONDS
            ends.append((seat.offline_since + kept, "offline"))
        return min(ends, default=None)

    def park(self, table: Table, seat: Seat) -> Table | None:
        """The table with this seat kept for its player's return, or None if leaving gives the seat up."""
        return None

    def is_parked(self, table: Table) -> bool:
        return False

    def unpark(self, table: Table, seat: Seat) -> Table | None:
        """The table with its player back in their seat, or None if it was not parked."""
        return None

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

    # Turns.

    def is_paused(self, table: Table) -> bool:
        """Whether the bots and the clock wait for a player to come back."""
        return False

    def move_deadline(self, table: Table) -> float | None:
        """When the clock ends the turn or the last call."""
        return (
            table.deadline if table.terms.has_clock or table.last_call else no_clock.offline_deadline(table)
        )

    def last_call_starts_at(self, table: Table, now: float) -> float:
        return table.piled_at

    def skips_useless_last_call(self, table: Table) -> bool:
        """Whether a last call is skipped when nobody can chop. Skipping it gives that fact away."""
        return table.fast

    def bots_to_ask(self, table: Table, hand: Hand) -> list[int]:
        """The bot on turn, and any that could chop out of turn."""
        bots = [participant.seat for participant in hand.participants if participant and participant.bot]
        return [seat for seat in bots if seat == hand.position.turn or hand.position.legal_plays(seat)]

    def instant_chop(self, table: Table, hand: Hand) -> tuple[int, str] | None:
        """A bot's seat and its chop out of turn, to be made in the same step as the play that it answers."""
        return None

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
        """A countdown to the deal starts again, which leaves time to notice whose line went silent."""
        return table.but(deal_at=None)

    def after_maintenance(self, table: Table, seconds: float) -> Table:
        return table

    def after_fault(self, table: Table) -> Table:
        return table

    def is_finished(self, table: Table) -> bool:
        """Whether it will deal no further hand."""
        return False

    def closes_at(self, table: Table) -> float | None:
        is_done = table.phase is Phase.WAITING and self.is_finished(table)
        return table.moved_at + LAST_BILL_SECONDS if is_done else None

    def before_closing(self, table: Table, now: float) -> Table:
        return table

    # What the state shows of it.

    def event_state(self, table: Table) -> state.EventRound | None:
        return None

    def daily_state(self, table: Table) -> state.Daily | None:
        return None

    def ladder_state(self, table: Table) -> state.Ladder | None:
        return None
