"""A table that waits for its one player. Parked, it has no deadline, and holds neither them nor a place."""

from games.play import series, turns
from games.play.table import Phase, Seat, Table


def set_up(table: Table, now: float) -> Table:
    """For a new table of a series, at which the player has just sat down."""
    for number in range(series.SEATS):
        if number != series.PLAYER_SEAT:
            table = table.with_seat(Seat(number, bot=series.BOT_LEVEL))
    return table.but(untimed=True, opening=False)


def park(table: Table, seat: Seat) -> Table:
    """The seat stays in the hand, but as one that was left it does not keep its player from another."""
    return table.with_seat(seat.unready().but(left=True, server=""))


def come_back(table: Table, now: float, seat: Seat) -> Table:
    seat = seat.but(number=series.PLAYER_SEAT, by_token=table.people[0].by_token)
    return turns.resume(table.with_seat(seat).but(notice=None), now)


def shelve(table: Table, now: float) -> Table:
    """Takes a parked table off the open ones, unless a settlement or staff still have work at it."""
    if not table.policy.patient or table.phase is Phase.CLOSED:
        return table
    at_rest = table.parked and table.phase is not Phase.SETTLING and not table.set_aside
    return table.but(closed_at=(table.closed_at or now) if at_rest else None)
