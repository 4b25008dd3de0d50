"""A day's board."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from games.features.daily.models import DailyTry

TOP = 20


class Row(NamedTuple):
    place: int  # Equal nets share one.
    entry: DailyTry


class Board(NamedTuple):
    day: date
    rows: list[Row]  # the top, and then the viewer's if it is further down
    players: int
    own: Row | None


def of(day: date | None = None, viewer_id: int | None = None, top: int = TOP, draw: int = 0) -> Board:
    """Today's, unless told. Three queries at most, whatever its size.

    It compares tries with the same cards: those of the day's present seed, or of the `draw` that is named.
    """
    day = day or timezone.localdate()
    ranked = DailyTry.objects.ranked().filter(deal=day).select_related("user")
    ranked = ranked.filter(draw=draw) if draw else ranked.current()
    best = list(ranked.order_by("-net", "finished_at", "pk")[:top])
    rows = [Row(1 + sum(other.net > entry.net for other in best), entry) for entry in best]
    mine = ranked.filter(user=viewer_id).first() if viewer_id else None
    counts = ranked.aggregate(
        players=Count("pk"), ahead=Count("pk", filter=Q(net__gt=mine.net if mine else 0))
    )
    own = Row(1 + counts["ahead"], mine) if mine else None
    return Board(day, [*rows, own] if own and mine not in best else rows, counts["players"], own)
