"""Closing an account: the seat is given up and the name goes, while the books and the hands stay."""

from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.models import User
from games.models import Seat, Table
from games.services import database, seating, writer
from games.services.errors import Refusal


def close_account(user: User) -> None:
    with database.writing():
        if code := seating.table_of(user.pk):
            with writer.editing(code) as room:
                if seat := room.seat_of(user.pk):
                    if room.has_wager(seat):
                        raise Refusal(
                            "hand_in_play", _("You are in a hand. Close your account when it ends.")
                        )
                    room.free_seat(seat)
        # A table may still show the name in its notice, in the last hand's bill, or as next for a bot's seat.
        Table.objects.filter(notice__name=user.username).update_all(notice=None)
        Table.objects.open().filter(hand__players__user=user).update_all()
        Table.objects.filter(seats__claimed_by=user).update_all()
        Seat.objects.filter(claimed_by=user).update(claimed_by=None)
        players.close_account(user)
