"""The lock on a club's seasons. It comes last, after any user's, club's, table's or wallet's."""

import django.db

from games.features.clubs.seasons.models import Season
from games.plumbing import database
from games.store.writer import Busy

FIRST_LOCK = 2_000_000_000_000  # The named lock is this plus the club's id.


def current_season(club_id: int) -> Season | None:
    """It stays the current one until the transaction ends. A closed club has none."""
    return next((season for season in open_seasons(club_id) if season.ended_at is None), None)


def open_seasons(club_id: int) -> list[Season]:
    """Newest first: the current one, and any that have ended but wait for their last hands.

    A lock on their rows would not do: whoever waited for it would miss the season that began meanwhile.
    """
    try:
        database.take_named_lock(FIRST_LOCK + club_id, database.lock_limit())
    except django.db.OperationalError as error:
        if database.is_lock_timeout(error):
            raise Busy from None
        raise
    return list(Season.objects.filter(club=club_id, places_given=None).order_by("-number"))
