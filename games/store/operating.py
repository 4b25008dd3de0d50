"""An operator's actions, each as a step of `games.play.staff` at one table."""

from collections.abc import Mapping

from games.models import Site
from games.play import staff
from games.play.events import VoidOrder
from games.play.table import Policy
from games.plumbing import database
from games.store import facts, opening, seats, writer


def open_permanent_table(
    *, stake: int, size: int, turn_seconds: int | None = None, house_rules: Mapping[str, object] | None = None
) -> str:
    terms = opening.checked_terms(stake, size, turn_seconds, house_rules)
    with database.writing():
        code = opening.open_empty(terms, Policy(permanent=True)).code
        writer.change(code, staff.set_maintenance, facts.maintenance())
    return code


def change_table(code: str, *, stake: int, size: int, turn_seconds: int, reason: str) -> None:
    writer.change(code, staff.change_terms, opening.checked_terms(stake, size, turn_seconds), reason)


def remove_player(code: str, user_id: int, *, reason: str) -> None:
    writer.change(code, staff.remove_player, user_id, reason)


def eject_player(user_id: int, *, reason: str = "") -> None:
    """Takes a banned or suspended player from whichever table they sit at."""
    if code := seats.table_of(user_id, or_claim=True):
        writer.change(code, staff.eject_player, user_id, reason)


def close_table(code: str, *, reason: str) -> None:
    writer.change(code, staff.close, reason)


def void_hand(code: str, hand_id: str, *, actor_id: int, reason: str) -> None:
    with writer.editing(code, fresh=True) as edit:
        edit.run(staff.void_hand, hand_id, VoidOrder(actor_id, reason))


def set_maintenance(on: bool, *, notice: str = "") -> None:
    """Every deal looks at the switch itself. The next sweep tells the tables."""
    with database.writing():
        Site.objects.update_or_create(pk=1, defaults={"maintenance": on, "notice": notice if on else ""})
