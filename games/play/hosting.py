"""What only a table's host may do."""

from games.play import dealing, seating
from games.play.commands import Sender, handle, own_seat
from games.play.table import BOT_STAKE_LIMIT, Phase, Seat, Table
from games.protocol import commands
from games.refusals import Refusal


def _check_host(table: Table, sender: Sender) -> None:
    if own_seat(table, sender.user_id).number != table.host:
        raise Refusal("not_host")


@handle.register
def start(command: commands.Start, table: Table, now: float, sender: Sender) -> Table:
    _check_host(table, sender)
    if table.phase is Phase.PLAYING:
        raise Refusal("hand_in_play")
    if not dealing.ready_seats(table):
        raise Refusal("not_enough_players")
    if table.maintenance:
        raise Refusal("maintenance")
    return table.but(starting=True)


@handle.register
def add_bot(command: commands.AddBot, table: Table, now: float, sender: Sender) -> Table:
    _check_host(table, sender)
    if table.terms.stake > BOT_STAKE_LIMIT:
        raise Refusal("stake_too_high", most=BOT_STAKE_LIMIT)
    empty = [number for number in seating.seats_to_offer(table, command.seat) if table.seats[number] is None]
    if not empty:
        raise Refusal("seat_taken.full" if command.seat is None else "seat_taken")
    for number in empty if command.fill else empty[:1]:
        table = table.with_seat(Seat(number, bot=command.level))
    return table


@handle.register
def remove(command: commands.Remove, table: Table, now: float, sender: Sender) -> Table:
    _check_host(table, sender)
    seating.check_seat_number(table, command.seat)
    target = table.claim_on(command.seat) or table.seats[command.seat]
    if target is None or target.user_id == sender.user_id:
        raise Refusal("bad_message.nobody_there")
    if table.has_wager(target):
        raise Refusal("hand_in_play")
    return seating.expel(table, now, target)


def hand_over(table: Table, candidates: list[Seat]) -> Table:
    """Makes host the first of these in order of play from the last host."""
    numbers = [seat.number for seat in candidates]
    host = min(numbers, key=lambda number: (number - (table.host or 0)) % table.terms.size, default=None)
    return table if host == table.host else table.but(host=host)
