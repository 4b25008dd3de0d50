"""A day's deals, which are the same for everyone, and one player's way through them."""

from itertools import count

from games import rules
from games.play.value import Value

DEALS = 5
SEATS = 4
PLAYER_SEAT = 0
BOT_LEVEL = "normal"


class Series(Value, frozen=True):
    day: str  # as 2027-01-04
    player: int  # a user id
    ends_at: float  # when the day does
    ranked: bool = True  # False once it is known that this try will not be


def seeds_of(server_seed: str, day: str, number: int) -> tuple[str, ...]:
    """What stands for the players' seeds in a deal: the day, its number from 1, and which shuffle it is.

    That is the first shuffle, from 0, in which nobody has an instant win.
    """
    shuffles = ((day.replace("-", ""), str(number), str(shuffle), "") for shuffle in count())
    return next(seeds for seeds in shuffles if not _record(server_seed, seeds).replay().over)


def record_of(server_seed: str, day: str, number: int) -> rules.Record:
    """A deal before its first action."""
    return _record(server_seed, seeds_of(server_seed, day, number))


def _record(server_seed: str, seeds: tuple[str, ...]) -> rules.Record:
    deal = rules.fair_deal(bytes.fromhex(server_seed), seeds, range(SEATS))
    return rules.Record(deal.hands, deal.lead, opening=False)
