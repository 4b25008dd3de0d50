"""The current season on its club's page. The number of queries is the same for a club of any size."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.features.clubs.models import Member
from games.features.clubs.seasons import season_queries, taking_in

SHOWN_ROWS = 8  # and the viewer's own
HANDOVER_DAYS = 14
SHOWN_HANDOVERS = 5


def club_season(member: Member) -> dict[str, Any]:
    """A template tag. Until a season has a hand, it shows the podium of the one before."""
    season, *before = member.club.seasons.order_by("-number")[:2]
    rows, people = season_queries.leading(season, SHOWN_ROWS, member.user_id)
    since = timezone.now() - timedelta(days=HANDOVER_DAYS)
    handovers = season_queries.handovers_since(member.club_id, since)
    can_take_in = not rows and member.is_leader and taking_in.is_possible(season)
    return {
        "season": season,
        "rows": rows,
        "people": people,
        "evening": season_queries.last_evening(season),
        "podium": season_queries.podium(rows) if season.is_final else [],
        "podiums": {} if rows else season_queries.podiums(before),
        "unfinished": next((one for one in (season, *before) if one.is_waiting), None),
        "handovers": handovers[:SHOWN_HANDOVERS],
        "offers_sheet": can_take_in and taking_in.recent_sheets(member.user_id).exists(),
    }
