"""What nearly every page asks about the player who opens it, in one query.

Through the ORM these were six, which cost a third of the lobby.
"""

from typing import NamedTuple

from django.http import HttpRequest

from games.features.events.models import Entrant
from games.plumbing import database
from games.store import seats

_FACTS = """
    SELECT a.balance, t.code, t.phase, t.set_aside,
        (SELECT SUM(wager) FROM games_player WHERE user_id = a.owner_id AND chips IS NULL),
        EXISTS (SELECT 1 FROM games_player WHERE user_id = a.owner_id),
        EXISTS (SELECT 1 FROM games_follow WHERE user_id = a.owner_id),
        EXISTS (
            SELECT 1 FROM games_event e WHERE due_at IS NOT NULL AND (organiser_id = a.owner_id OR EXISTS (
                SELECT 1 FROM games_entrant WHERE event_id = e.id AND user_id = a.owner_id AND status <> %s
            ))
        ),
        EXISTS (SELECT 1 FROM games_unreadresult WHERE user_id = a.owner_id)
    FROM ledger_account a
        LEFT JOIN games_seat s ON s.user_id = a.owner_id AND NOT (s."left" OR s.claim)
        LEFT JOIN games_table t ON t.id = s.table_id
    WHERE a.owner_id = %s
"""


class Viewer(NamedTuple):
    """The defaults are a visitor's."""

    balance: int = 0
    at: seats.Whereabouts = seats.Whereabouts()
    has_played: bool = False
    follows_anyone: bool = False
    has_event: bool = False  # They organise or have entered one that is not over.
    has_unread_result: bool = False
    has_unsettled_hand: bool = False  # at their table, or at one that they have left
    held: int = 0  # their wagers in those hands


def of(request: HttpRequest | None) -> Viewer:
    """Read once for a request, so a view that changes any of it asks only afterwards."""
    user = getattr(request, "user", None)  # A request refused for its Host header never got one.
    if not (user and user.pk):
        return Viewer()
    if "viewer" not in vars(request):
        vars(request)["viewer"] = _read(user.pk)
    found: Viewer = vars(request)["viewer"]
    return found


def _read(user_id: int) -> Viewer:
    rows = database.run(_FACTS, [Entrant.Status.REMOVED.value, user_id])
    if not rows:  # A user who came from a fixture may have no wallet.
        return Viewer()
    [(balance, code, phase, set_aside, held, has_played, follows_anyone, has_event, has_unread)] = rows
    at = seats.whereabouts_at(user_id, code, phase, set_aside) if code else seats.Whereabouts()
    return Viewer(
        balance,
        at,
        has_played=bool(has_played),
        follows_anyone=bool(follows_anyone),
        has_event=bool(has_event),
        has_unread_result=bool(has_unread),
        has_unsettled_hand=held is not None,
        held=int(held or 0),
    )
