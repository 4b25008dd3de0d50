"""What a table knows of ratings: which hands count, and what is shown. Its feature does the sums."""

from collections.abc import Sequence

from games import rules
from games.play import kinds
from games.play.table import Seat, Table

POINT = 1000  # A rating is a whole number of thousandths, so that every machine gets the same one.
START = 1500 * POINT


def shown(rating: int) -> int:
    return (rating + POINT // 2) // POINT


def shown_change(before: int, after: int) -> int:
    """So that the changes that a player sees add up to the rating that they see."""
    return shown(after) - shown(before)


def is_rated(table: Table, seats: Sequence[Seat]) -> bool:
    """Whether a hand dealt to these seats would be."""
    is_open = not table.policy.private and kinds.of(table).may_be_rated
    registered = all(seat.person and not (seat.person.guest or seat.is_automated) for seat in seats)
    return is_open and registered and table.terms.house_rules == rules.DEFAULT
