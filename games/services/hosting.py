"""What only a table's host may do."""

from django.utils.translation import gettext_lazy as _

from games.models import BOT_STAKE_LIMIT, Phase, Seat, Site
from games.services import dealing, seating, writer
from games.services.errors import Refusal
from games.services.moving import seated
from games.services.room import Room

BARRED_SECONDS = 300


def _check_host(room: Room, user_id: int) -> None:
    if seated(room, user_id).number != room.table.host:
        raise Refusal("not_host")


def start(code: str, user_id: int) -> None:
    with writer.editing(code) as room:
        _check_host(room, user_id)
        if room.table.phase == Phase.PLAYING:
            raise Refusal("hand_in_play")
        if not dealing.ready_seats(room):
            raise Refusal("not_enough_players")
        if Site.load().maintenance:
            raise Refusal("maintenance")
        room.table.starting = True


def add_bot(
    code: str, user_id: int, level: str = "normal", seat: int | None = None, *, fill: bool = False
) -> None:
    with writer.editing(code) as room:
        _check_host(room, user_id)
        seat_bots(room, level, seat, fill=fill)


def seat_bots(room: Room, level: str, seat: int | None = None, *, fill: bool = False) -> None:
    if room.table.stake > BOT_STAKE_LIMIT:
        raise Refusal("stake_too_high", most=BOT_STAKE_LIMIT)
    empty = [number for number in seating.seat_numbers(room, seat) if room.seats[number] is None]
    if not empty:
        raise Refusal("seat_taken", _("This table is full.") if seat is None else None)
    for number in empty if fill else empty[:1]:
        room.add_seat(number, bot=level)


def remove(code: str, user_id: int, seat: int) -> None:
    with writer.editing(code) as room:
        _check_host(room, user_id)
        target = room.seats[seating.seat_numbers(room, seat)[0]]
        if target is None or target.user_id == user_id:
            raise Refusal("bad_message", _("There is no other player in that seat."))
        if room.has_wager(target):
            raise Refusal("hand_in_play")
        expel(room, target)


def expel(room: Room, seat: Seat, reason: str = "") -> None:
    if seat.user_id:
        still_barred = {user: until for user, until in room.table.barred.items() if until > room.now}
        room.table.barred = still_barred | {str(seat.user_id): room.now + BARRED_SECONDS}
        room.announce("removed", seat, reason)
    seating.release(room, seat)
