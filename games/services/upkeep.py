"""What follows by itself from any change to a table, and when the clock must next look at it."""

from django.utils import timezone

from games.models import Phase, Seat, Site
from games.services import dealing, turns
from games.services.room import Room

OFFLINE_SECONDS = 60
READY_SECONDS = 60
BOT_LATE_SECONDS = 4
SETTLE_LATE_SECONDS = 1


def follow_up(room: Room, *, may_deal: bool) -> None:
    """A deal never shares a commit with the settlement before it, so that everyone sees their chips."""
    table = room.table
    if table.phase == Phase.CLOSED:
        return
    turns.time_out_leavers(room)
    if table.phase == Phase.WAITING:
        _clear_table(room)
    if len(room.taken) < 2:
        table.opening = True
    _hand_over_host(room)
    if table.phase == Phase.WAITING and may_deal:
        dealing.deal_if_ready(room)
    _hurry_the_unready(room)
    deal_waits = table.phase == Phase.WAITING and not may_deal and dealing.is_wanted(room)
    table.due_at = room.now if deal_waits else min(_due_times(room), default=None)


def _clear_table(room: Room) -> None:
    table = room.table
    for seat in room.people:
        if seat.left or seat.leaving:
            room.free_seat(seat)
    if table.closing or not room.people:
        for seat in room.taken:
            room.free_seat(seat)
        if table.closing or not table.standing:
            table.phase, table.closed_at, table.closing = Phase.CLOSED, timezone.now(), False


def _hand_over_host(room: Room) -> None:
    """The host is the first person still here, in order of play from the last host."""
    table = room.table
    here = [seat.number for seat in room.people if not seat.left]
    if table.host not in here:
        table.host = min(here, key=lambda number: (number - (table.host or 0)) % table.size, default=None)


def _hurry_the_unready(room: Room) -> None:
    people = room.people
    someone_waits = room.table.phase == Phase.WAITING and any(seat.ready for seat in people)
    if someone_waits and not all(seat.ready for seat in people):
        someone_waits = not Site.load().maintenance  # No deal could start, so nobody is holding one up.
    for seat in people:
        if seat.ready or not someone_waits:
            seat.ready_by = None
        elif seat.ready_by is None:
            seat.ready_by = room.now + READY_SECONDS


def seat_expiry(room: Room, seat: Seat) -> tuple[float, str] | None:
    """When a seat will be freed and why, unless its player acts."""
    if room.has_wager(seat):
        return None
    ends = [] if seat.ready_by is None else [(seat.ready_by, "idle")]
    if seat.offline_since is not None:
        ends.append((seat.offline_since + OFFLINE_SECONDS, "offline"))
    return min(ends, default=None)


def _due_times(room: Room) -> list[float]:
    table = room.table
    times = [expiry[0] for seat in room.people if (expiry := seat_expiry(room, seat))]
    if table.phase == Phase.SETTLING:
        times.append(table.moved_at + SETTLE_LATE_SECONDS)
    if table.deadline is not None:
        times.append(table.deadline)
    if seat := turns.on_turn(room):
        if seat.bot:
            times.append(table.moved_at + BOT_LATE_SECONDS)
        elif (deserted_at := turns.deserted_at(room)) is not None:
            times.append(max(deserted_at, table.moved_at))
    return times
