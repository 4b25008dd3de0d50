"""Why a request is refused, in words that a player understands."""

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

# By code. A key with a dot is another wording of the code before the dot.
MESSAGES: dict[str, StrOrPromise] = {
    "already_seated": _("You already have a seat at table %(table)s. Leave it first."),
    "already_seated.left": _("The hand that you left here is still being played. Sit at another table."),
    "bad_message": _("The command was not understood."),
    "bad_message.hands": _("The number of hands must be from %(least)s to %(most)s."),
    "bad_message.no_clock": _("Only a private table without chips can play with no clock."),
    "bad_message.no_such_seat": _("This table has no seat %(seat)s."),
    "bad_message.nobody_there": _("There is no other player in that seat."),
    "bad_message.not_in_line": _("Nobody of that name is in the line."),
    "bad_message.preset": _("There is no such preset. There are %(names)s."),
    "bad_message.seats": _("A table has 2 to 4 seats."),
    "bad_message.stake": _("The stake must be from 1 to %(most)s chips."),
    "bad_message.turn": _("A turn lasts 15, 30 or 60 seconds."),
    "bad_message.used_id": _("This id belongs to an earlier move. Give each move an id of its own."),
    "busy": _("The site is too busy to open another table. Join one, or try again in a minute."),
    "cannot_pass": _("You have the lead, so you cannot pass."),
    "does_not_beat": _("Those cards do not beat the cards on the table."),
    "guests_cannot": _("This table plays for chips. Add a password to your name to get yours."),
    "guests_cannot.here": _("%(name)s is a guest, and needs a password before playing for chips."),
    "hand_in_play": _("Wait until this hand ends."),
    "hand_over": _("This hand is over."),
    "insufficient_funds": _("You need %(needed)s chips to play at this stake, and you have %(balance)s."),
    "maintenance": _("No new hands are dealt during maintenance."),
    "must_play_lowest": _("Your first play must include your lowest card."),
    "muted": _("A moderator has turned off your chat."),
    "muted.naming": _("A moderator has turned off your chat, so you cannot name a club or an event."),
    "stale.settings": _(
        "Somebody changed the settings while this page was open, so nothing was saved. "
        "Below are the new settings with your changes. Check them and save again."
    ),
    "no_hints": _("The daily deal is played without hints."),
    "no_programs": _("This table does not allow programs. Its host can allow them in the table's terms."),
    "no_programs.event": _("The organiser of this event does not allow programs."),
    "no_programs.here": _("%(name)s is a program. Remove it before you stop allowing programs."),
    "no_programs.quick": _("Play now is for people. Open a table, or join one that allows programs."),
    "no_relief": _("Relief chips are for players who cannot afford the lowest stake, once a day."),
    "no_such_table": _("There is no table with that code."),
    "not_a_combination": _("Those cards are not a combination."),
    "not_enough_players": _("At least two players must be ready."),
    "not_entered": _("This table belongs to an event, which seats its own entrants. You can watch."),
    "not_member": _("This table belongs to a club, and only its members play here."),
    "not_solo": _("You can choose that only while you are alone with bots."),
    "not_host": _("Only the host can do that."),
    "not_host.club": _("This table's terms are those of its club. A leader can change them there."),
    "not_host.event": _("This table's terms are those of its event."),
    "not_host.fixed": _("The daily deal has the same terms for everyone."),
    "not_host.ladder": _("A match on the ladder has the same terms for everyone."),
    "not_host.no_clock": _("This table has no clock. Its host can choose one in the table's terms."),
    "not_host.standing_in": _("You stand in for that player as host, so you cannot remove them."),
    "not_host.terms": _("Staff set this table's terms."),
    "not_seated": _("You are not seated at this table."),
    "not_seated.other": _("That player is not seated at this table."),
    "not_your_cards": _("You do not hold those cards."),
    "not_your_turn": _("It is not your turn."),
    "only_twos_left": _("At this table you cannot go out on a 2. Play your 2s before your last other card."),
    "rate_limited": _("Too fast. Wait a moment and try again."),
    "rate_limited.left": _("%(most)s hands that you left are still being played. Wait until one ends."),
    "rated_hand": _("This hand is rated, so a token cannot play it. It can play from the next deal."),
    "removed": _("You were removed from this table. Try another one."),
    "seat_taken": _("That seat is taken."),
    "seat_taken.full": _("This table is full."),
    "seat_taken.in_the_way": _("A player sits in a seat that this would take away."),
    "seat_taken.line": _("This table is full, and so is its line."),
    "set_aside": _("This table has a fault and waits for staff. Your chips are safe, and you may leave."),
    "stake_too_high": _("Bots play only at stakes up to %(most)s."),
    "stake_too_high.public": _("At a public table you can raise the stakes only while you sit there alone."),
    "stale": _("The table has moved on. Look again and retry."),
    "suspended": _("Your account is suspended from play."),
    "table_closed": _("This table has closed."),
    "unavailable": _("The server has a problem. Try again in a moment."),
}


class Refusal(Exception):
    """Nothing was changed. The message is translated when it is read, so in the reader's language."""

    def __init__(self, code: str, message: StrOrPromise | None = None, **values: object) -> None:
        super().__init__(code)
        self.code = code.partition(".")[0]
        self._template = MESSAGES[code] if message is None else message
        self._values = values

    @property
    def message(self) -> str:
        values = {
            name: number_format(value, force_grouping=True) if isinstance(value, int) else value
            for name, value in self._values.items()
        }
        return str(self._template) % values if values else str(self._template)

    def __str__(self) -> str:
        return self.message
