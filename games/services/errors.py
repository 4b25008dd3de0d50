"""Why a deed is refused, in words that a player understands."""

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, StrOrPromise] = {
    "already_seated": _("You already have a seat at table %(table)s. Leave it first."),
    "bad_message": _("The command was not understood."),
    "busy": _("The site is too busy to open another table. Join one, or try again in a minute."),
    "cannot_pass": _("You lead this trick, so you cannot pass."),
    "does_not_beat": _("Those cards do not beat the cards on the table."),
    "hand_in_play": _("Wait until this hand ends."),
    "hand_over": _("This hand is over."),
    "insufficient_funds": _("You need %(needed)s chips to play at this stake, and you have %(balance)s."),
    "maintenance": _("No new hands are dealt during maintenance."),
    "must_play_lowest": _("Your first play must include your lowest card."),
    "muted": _("A moderator has turned off your chat."),
    "no_relief": _("Relief chips are for players who cannot afford the lowest stake, once a day."),
    "no_such_table": _("There is no table with that code."),
    "not_a_combination": _("Those cards are not a combination."),
    "not_enough_players": _("At least two players must be ready."),
    "not_host": _("Only the host can do that."),
    "not_seated": _("You are not seated at this table."),
    "not_your_cards": _("You do not hold those cards."),
    "not_your_turn": _("It is not your turn."),
    "rate_limited": _("Too fast. Wait a moment and try again."),
    "removed": _("You were removed from this table. Try another one."),
    "seat_taken": _("That seat is taken."),
    "stake_too_high": _("Bots play only at stakes up to %(most)s."),
    "stale": _("The table has moved on. Look again and retry."),
    "suspended": _("Your account is suspended from play."),
    "table_closed": _("This table has closed."),
    "unavailable": _("The server has a problem. Try again in a moment."),
}


class Refusal(Exception):
    """Nothing was changed. The message is translated when it is read, so in the reader's language."""

    def __init__(self, code: str, message: StrOrPromise | None = None, **values: object) -> None:
        super().__init__(code)
        self.code = code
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
