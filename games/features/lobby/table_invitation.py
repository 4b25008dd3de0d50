"""What a table's link tells someone who is not signed in. It is built from names and terms alone."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.amounts import format_amount
from games.features.lobby import reopening
from games.features.lobby.table_rows import Sitter
from games.models import Phase, Seat, Table
from games.pages import house_rules


class Invitation(NamedTuple):
    table: Table
    host: Seat | None
    seats: list[Seat]  # of people and bots, by number
    free: int  # A bot's seat counts, since it gives way to a person.
    waiting: int

    @property
    def is_closed(self) -> bool:
        return self.table.closed_at is not None or self.table.closing

    @property
    def chairs(self) -> list[Sitter | None]:
        taken = [Sitter(seat.name, seat.user.avatar if seat.user else "") for seat in self.seats]
        return [*taken, *[None] * (self.table.size - len(taken))]

    @property
    def offers_again(self) -> bool:
        return self.table.phase == Phase.CLOSED and reopening.is_offered(self.table)

    @property
    def rules(self) -> house_rules.Named:
        return house_rules.named(self.table.house_rules)

    @property
    def title(self) -> str:
        if self.is_closed:
            return _("This table has closed.")
        if self.host:
            return _("%(name)s invites you to play Tiến Lên (Thirteen)") % {"name": self.host.marked_name}
        return _("You are invited to play Tiến Lên (Thirteen)")

    @property
    def stake(self) -> str:
        if not self.table.chips:
            return _("For the score, no chips")
        is_by_card = self.table.scoring.unit == "cards"
        text = _("%(stake)s chips a card") if is_by_card else _("%(stake)s chips a point")
        return text % {"stake": format_amount(self.table.stake)}

    @property
    def summary(self) -> str:
        """For the preview that a chat app shows."""
        if self.offers_again:
            return _("You can open it again. Whoever has this link then joins you there.")
        if self.is_closed:
            return _("Ask your friend for a new link.")
        parts = [self.rules.text, self.stake]
        if self.seats:
            parts.append(
                _("At the table: %(names)s") % {"names": ", ".join(seat.marked_name for seat in self.seats)}
            )
        if not self.table.chips:
            parts.append(_("Type your name and join in."))
        return " · ".join(parts)


def to(table: Table) -> Invitation:
    rows = list(table.seats.select_related("user").order_by("number", "claim"))
    # A person's claim comes after the bot whose seat it is, and so stands in its place.
    seats = list({seat.number: seat for seat in rows if not seat.in_line}.values())
    people = [seat for seat in seats if seat.user]
    host = next((seat for seat in people if seat.number == table.host), None)
    return Invitation(table, host, seats, table.size - len(people), sum(seat.in_line for seat in rows))
