"""The page of the leaderboards, which offers only those that have somebody on them."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.daily import daily_board
from games.features.daily.models import DailyTry
from games.features.ratings import rating_queries
from games.features.ratings.models import Rating
from games.features.stats import stats_queries
from games.features.stats.models import Standing, week_of

LABELS = {
    "rating": _("Rating"),
    "daily": _("Daily deal"),
    "week": _("Chips this week"),
    "all": _("Chips, all time"),
}
PODIUM = 3

Place = tuple[int, Rating | Standing | DailyTry]


def _scope(board: str) -> str:
    return Standing.RANKED if board == "all" else week_of(timezone.now())


def _has_anybody(board: str) -> bool:
    if board == "rating":
        return rating_queries.contenders().exists()
    if board == "daily":
        return DailyTry.objects.ranked().current().filter(deal=timezone.localdate()).exists()
    return stats_queries.contenders(_scope(board)).exists()


def podium() -> dict[str, Any] | None:
    """The top of the first board that has anybody. Whoever is on a board of chips has a rating too."""
    if leaders := rating_queries.leaders(PODIUM):
        return {"board": "rating", "label": LABELS["rating"], "podium": list(enumerate(leaders, 1))}
    if _has_anybody("daily"):
        return {"board": "daily", "label": LABELS["daily"], "podium": daily_board.of(top=PODIUM).rows}
    return None


def _places(board: str, user: User | None, rating: Rating | None) -> list[Place]:
    """The leaders, and then the user if they are further down."""
    leaders: Sequence[Rating | Standing]
    own: Place | None
    if board == "daily":
        return list(daily_board.of(viewer_id=user.pk if user else None).rows)
    if board == "rating":
        leaders = rating_queries.leaders(stats_queries.LEADERS)
        own = (place, rating) if user and rating and (place := rating_queries.place(user, rating)) else None
    else:
        leaders = stats_queries.leaders(_scope(board))
        own = stats_queries.place(user, _scope(board)) if user else None
    places: list[Place] = list(enumerate(leaders, 1))
    return [*places, own] if own and own[0] > stats_queries.LEADERS else places


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    boards = {board: label for board, label in LABELS.items() if _has_anybody(board)}
    board = asked if (asked := request.GET.get("period", "")) in LABELS else next(iter(boards), "rating")
    viewer = request.user
    user = viewer if isinstance(viewer, User) and not (viewer.is_guest or viewer.is_bot) else None
    rating = rating_queries.of(user) if user and board != "daily" else None
    places = _places(board, user, rating) if board in boards else []
    context = {
        "boards": boards,
        "board": board,
        "label": LABELS[board],
        "places": places,
        "podium": places[:PODIUM],
        "progress": rating and rating_queries.progress(rating),
    }
    return render(request, "stats/leaderboard.html", context)
