"""Sitting, leaving and getting ready."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import rules
from games.models import Phase, Seat
from games.services import writer
from games.services.errors import Refusal
from games.services.moving import seated
from games.services.room import Room


def table_of(user_id: int) -> str | None:
    return Seat.objects.filter(user_id=user_id).values_list("table__code", flat=True).first()


def check_not_left(user_id: int) -> None:
    """One who left in mid-hand keeps the seat until that hand is settled, and can do nothing about it."""
    if code := Seat.objects.filter(user_id=user_id, left=True).values_list("table__code", flat=True).first():
        message = _(
            "The hand that you left at table %(table)s is still being played. You can sit when it ends."
        )
        raise Refusal("already_seated", message, table=code)


def sit(code: str, user_id: int, seat: int | None = None, *, server: str = "") -> None:
    """`server` is the web process that holds the player's socket, if they have one."""
    with writer.editing(code) as room:
        take_seat(room, user_id, seat, server)


def take_seat(room: Room, user_id: int, number: int | None = None, server: str = "") -> None:
    user = User.objects.select_related("wallet").get(pk=user_id)
    _check_admission(room, user)
    number = _choose_seat(room, user_id, number)
    bot = room.seats[number]
    if bot and room.has_wager(bot):
        bot.claimed_by = user
        return
    try:
        with transaction.atomic():
            if bot:
                Seat.objects.filter(pk=bot.pk).delete()
            room.add_seat(number, user, server=server)
    except IntegrityError:  # They sat down at another table in the same moment.
        raise Refusal("already_seated", table=table_of(user_id) or "") from None


def seat_claimants(room: Room) -> None:
    """After a hand, bots give way to the people who asked for their seats and can still take them."""
    for bot in room.taken:
        if user_id := bot.claimed_by_id:
            bot.claimed_by = None
            with suppress(Refusal):
                take_seat(room, user_id, bot.number)


def _check_admission(room: Room, user: User) -> None:
    table = room.table
    if table.phase == Phase.CLOSED or table.closing:
        raise Refusal("table_closed")
    if code := table_of(user.pk):
        check_not_left(user.pk)
        raise Refusal("already_seated", table=code)
    if user.is_suspended or not user.is_active:
        raise Refusal("suspended")
    if table.barred.get(str(user.pk), 0) > room.now:
        raise Refusal("removed")
    check_funds(user.wallet.balance, table.stake)


def check_funds(balance: int, stake: int) -> None:
    if balance < rules.MIN_STAKES * stake:
        raise Refusal("insufficient_funds", needed=rules.MIN_STAKES * stake, balance=balance)


def seat_numbers(room: Room, wanted: int | None) -> range:
    if wanted is None:
        return range(room.table.size)
    if not 0 <= wanted < room.table.size:
        raise Refusal("bad_message", _("This table has no seat %(seat)s."), seat=wanted)
    return range(wanted, wanted + 1)


def _choose_seat(room: Room, user_id: int, wanted: int | None) -> int:
    """An empty seat, or else a bot's."""
    numbers = seat_numbers(room, wanted)
    for seat in room.taken:
        if seat.claimed_by_id == user_id:
            seat.claimed_by = None
    empty = [number for number in numbers if room.seats[number] is None]
    bots = [
        seat.number for seat in room.taken if seat.number in numbers and seat.bot and not seat.claimed_by_id
    ]
    if not empty and not bots:
        raise Refusal("seat_taken", _("This table is full.") if wanted is None else None)
    return (empty or bots)[0]


def leave(code: str, user_id: int, *, after_hand: bool = False) -> None:
    with writer.editing(code) as room:
        if claimed := next((seat for seat in room.taken if seat.claimed_by_id == user_id), None):
            claimed.claimed_by = None
        else:
            release(room, seated(room, user_id), after_hand=after_hand)


def release(room: Room, seat: Seat, *, after_hand: bool = False) -> None:
    """Frees a seat, which for a player in the hand happens only after settlement."""
    if not room.has_wager(seat):
        room.free_seat(seat)
        return
    seat.ready, seat.seed = False, ""
    if after_hand:
        seat.leaving = True
    else:
        seat.left = True


def stay(code: str, user_id: int) -> None:
    with writer.editing(code) as room:
        seated(room, user_id).leaving = False


def ready(code: str, user_id: int, seed: str = "", commitment: str | None = None) -> None:
    with writer.editing(code) as room:
        seat, table = seated(room, user_id), room.table
        if commitment not in (None, table.commitment):
            raise Refusal("stale")
        if table.phase == Phase.PLAYING:
            raise Refusal("hand_in_play")
        if seat.user and seat.user.is_suspended:
            raise Refusal("suspended")
        # A held wager comes back first; the deal checks the wallet again.
        if not room.has_wager(seat) and room.balances[user_id] < rules.MIN_STAKES * table.stake:
            room.read_balances()
            check_funds(room.balances[user_id], table.stake)
        seat.ready, seat.seed, seat.leaving = True, seed, False
