"""What pages, files and the API read of a season. They read running totals, and never add up hands."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Sum

from games.features.clubs.models import Member
from games.features.clubs.seasons import arithmetic
from games.features.clubs.seasons.models import (
    EveningTotal,
    Handover,
    HeadToHead,
    Season,
    SeasonResult,
    SeasonTotal,
    Total,
)
from games.models import club_members

# Of a user it reads only what is shown, since a season can have hundreds of them.
_SHOWN = (
    "season",
    "net",
    "hands",
    "wins",
    "user__username",
    "user__closed_at",
    "user__is_bot",
    "user__avatar",
)
RECORDS = ("best_chop", "best_run", "best_hand")


class Ranked(NamedTuple):
    place: int | None  # Equal nets share one. Whoever is no longer a member has none.
    total: Total


class Evening(NamedTuple):
    day: date
    hands: int
    people: int
    winners: list[EveningTotal]


class Record(NamedTuple):
    kind: str  # one of `RECORDS`
    amount: int
    holders: list[Total]
    hand_id: str | None  # in which it was first set, for a chop or a hand


def latest(club_id: int) -> Season:
    """The current season, or a closed club's last."""
    return Season.objects.filter(club=club_id).latest("number")


def listed(club_id: int) -> QuerySet[Season]:
    """Newest first, without those that ended with no hand."""
    played = Exists(SeasonTotal.objects.filter(season=OuterRef("pk")))
    return Season.objects.filter(played | Q(places_given=None), club=club_id).order_by("-number")


def _totals(season: Season) -> QuerySet[SeasonTotal]:
    return SeasonTotal.objects.filter(season=season).select_related("user").only(*_SHOWN, *RECORDS, "place")


def _best_first(rows: Iterable[Ranked]) -> list[Ranked]:
    return sorted(rows, key=lambda row: (not row.place, -row.total.net, -row.total.wins, row.total.user_id))


def standings(season: Season) -> list[Ranked]:
    """Everyone who has played a hand in it: the members by place, and then the others."""
    return _ranked(season, list(_totals(season)))


def leading(season: Season, most: int, user_id: int) -> tuple[list[Ranked], int]:
    """The first rows of the standings and the user's own, and the number of all its rows."""
    figures = SeasonTotal.objects.filter(season=season).values_list(
        "pk", "user_id", "net", "wins", "place", named=True
    )
    rows = _ranked(season, list(figures))
    shown = first_and_own(rows, most, user_id)
    totals = {total.pk: total for total in _totals(season).filter(pk__in=[row.total.pk for row in shown])}
    # A leader may have passed a row on to another name between the two queries.
    return [Ranked(place, totals[row.pk]) for place, row in shown if row.pk in totals], len(rows)


def first_and_own(rows: Sequence[Ranked], most: int | None, user_id: int) -> list[Ranked]:
    return [row for n, row in enumerate(rows) if not most or n < most or row.total.user_id == user_id]


def _ranked(season: Season, totals: Sequence[Any]) -> list[Ranked]:
    if season.is_final:
        return _best_first(Ranked(total.place, total) for total in totals)
    members = set(Member.objects.current().filter(club=season.club_id).values_list("user", flat=True))
    places = arithmetic.places([total.net for total in totals if total.user_id in members])
    return _best_first(Ranked(places[t.net] if t.user_id in members else None, t) for t in totals)


def hand_count(rows: Iterable[Ranked]) -> int:
    return sum(row.total.wins for row in rows)  # Each hand has one winner.


def podium(rows: Iterable[Ranked]) -> list[Ranked]:
    return [row for row in rows if row.place and row.place <= arithmetic.PODIUM]


def podiums(seasons: Sequence[Season]) -> dict[Season, list[Ranked]]:
    """In the order given. A season has none until it ends."""
    found: dict[int, list[Ranked]] = {season.pk: [] for season in seasons}
    for total in SeasonTotal.objects.filter(season__in=found, place__lte=arithmetic.PODIUM).select_related(
        "user"
    ):
        found[total.season_id].append(Ranked(total.place, total))
    return {season: _best_first(found[season.pk]) for season in seasons}


def podiums_of(user_id: int, viewer_id: int | None) -> QuerySet[SeasonTotal]:
    """In the clubs that the viewer is in now. Newest first."""
    own = SeasonTotal.objects.filter(user=user_id, place__lte=arithmetic.PODIUM)
    known = own.filter(season__club__in=club_members.clubs_of(viewer_id))
    return known.select_related("season__club").order_by("-season__ended_at", "-season")


def evening_days(season: Season) -> "QuerySet[EveningTotal, date]":
    """Newest first."""
    return (
        EveningTotal.objects.filter(season=season)
        .values_list("evening", flat=True)
        .distinct()
        .order_by("-evening")
    )


def last_evening(season: Season) -> Evening | None:
    played = EveningTotal.objects.filter(season=season).order_by("-evening")
    return next(iter(evenings(season, played.values_list("evening", flat=True)[:1])), None)


def evenings(season: Season, days: Iterable[date]) -> list[Evening]:
    """Newest first."""
    totals = EveningTotal.objects.filter(season=season, evening__in=list(days))
    sums = list(
        totals.values_list("evening").annotate(Sum("wins"), Count("pk"), Max("net")).order_by("-evening")
    )
    tops = Q(*(Q(evening=day, net=best) for day, _hands, _people, best in sums), _connector=Q.OR)
    winners = list(totals.filter(tops).select_related("user").order_by("-wins", "user"))
    return [
        Evening(day, hands, people, [total for total in winners if total.evening == day])
        for day, hands, people, _best in sums
    ]


def evening_standings(season: Season, day: date) -> list[Ranked]:
    """Like a score sheet, it gives a place to everyone who played."""
    totals = list(
        EveningTotal.objects.filter(season=season, evening=day).select_related("user").only(*_SHOWN)
    )
    places = arithmetic.places([total.net for total in totals])
    return _best_first(Ranked(places[total.net], total) for total in totals)


def records(season: Season, rows: Sequence[Ranked]) -> list[Record]:
    """`rows` are its standings. All who have equalled a record share it."""
    found = []
    for kind in RECORDS:
        amount = max((getattr(row.total, kind) for row in rows), default=0)
        if amount > (1 if kind == "best_run" else 0):
            holders = [row.total for row in rows if getattr(row.total, kind) == amount]
            found.append(Record(kind, amount, holders, _first_hand(season, kind, amount, holders)))
    return found


def _first_hand(season: Season, kind: str, amount: int, holders: Sequence[Total]) -> str | None:
    if (column := {"best_chop": "chop", "best_hand": "net"}.get(kind)) is None:
        return None
    theirs = SeasonResult.objects.filter(season=season, user__in=[total.user_id for total in holders])
    return theirs.filter(**{column: amount}).order_by("hand__dealt_at").values_list("hand", flat=True).first()


def head_to_heads(season: Season, user_id: int) -> QuerySet[HeadToHead]:
    """Their most frequent opponents first."""
    own = HeadToHead.objects.filter(season=season, user=user_id)
    return own.select_related("other").order_by("-hands", "-net", "other")


def handovers(season: Season) -> QuerySet[Handover]:
    """Those of the season, and later ones that may have given its results a new name."""
    players = SeasonTotal.objects.filter(season=season).values("user")
    later = Q(season__club=season.club_id, season__number__gt=season.number, new__in=players)
    return _handovers().filter(Q(season=season) | later)


def handovers_since(club_id: int, since: datetime) -> QuerySet[Handover]:
    return _handovers().filter(season__club=club_id, at__gte=since)


def _handovers() -> QuerySet[Handover]:
    """There is rarely one, and a join with three users is slow to build."""
    return Handover.objects.prefetch_related("old", "new", "leader").order_by("-pk")


def as_json(season: Season) -> dict[str, object]:
    rows = standings(season)
    return {
        "number": season.number,
        "scoring": season.scoring,
        "started_at": season.started_at,
        "ended_at": season.ended_at if season.is_final else None,
        "hands": hand_count(rows),
        "standings": [
            {"name": total.name, "net": total.net, "hands": total.hands, "wins": total.wins, "place": place}
            for place, total in rows
        ],
    }
