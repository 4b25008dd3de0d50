"""Taking a seat at the table to which a friend has invited."""

from accounts.models import User
from games.friends import places
from games.models import Phase, Seat, Table
from games.protocol.commands import JoinLine, Leave
from games.store.commands import carry_out
from ledger import accounts


def seat_to_give_up(user_id: int) -> str | None:
    """The code of the table that the player would leave, which is never in a hand or an event's."""
    idle = places.joinable_tables().exclude(phase=Phase.PLAYING)
    held = Seat.objects.held_by(user_id).filter(claim=False, table__in=idle)
    return held.values_list("table__code", flat=True).first()


def take_seat(user: User, table: Table, *, may_leave: bool) -> None:
    """At a full table, a place in line. `may_leave` is their consent to giving up another seat for it."""
    own = seat_to_give_up(user.pk) if may_leave and _would_be_let_in(user, table) else None
    if own and own != table.code:
        carry_out(own, user.pk, Leave(after_hand=True))  # A hand dealt just now is not thrown away.
    carry_out(table.code, user.pk, JoinLine())


def _would_be_let_in(user: User, table: Table) -> bool:
    """So that nobody loses one seat only to be refused the other."""
    can_pay = accounts.balance(user.pk) >= table.stake * table.scoring.min_stakes
    return can_pay and (table.programs or not user.is_bot) and str(user.pk) not in table.barred
