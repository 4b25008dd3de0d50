"""Who is at the tables of a player's clubs. The number of queries does not grow with players or clubs."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q

from games.features.clubs import club_tables
from games.features.clubs.models import Member
from games.features.friends.models import Block
from games.models import Phase, Seat
from games.play.table import MOST_SEATS
from games.protocol.frames import ClubNews, ClubPlayer, ClubTable

_MEMBER = ("user_id", "club_id", "role", "wants_notices", "club__code", "club__name")
_SEAT = (
    *("table__club", "table__code", "table__size", "table__phase"),
    *("number", "offline_since", "user_id", "user__username", "user__is_bot", "user__avatar"),
)

Seats = list[Any]  # of one table, as rows of `_SEAT`


def for_users(user_ids: Collection[int], club_id: int | None = None) -> dict[int, list[ClubNews]]:
    """Each one's open clubs, by name."""
    current = Member.objects.current().filter(user__in=user_ids, club__closed_at=None)
    own = current.filter(club=club_id) if club_id else current
    members = list(own.order_by("club__search_name", "club").values_list(*_MEMBER, named=True))
    seated = _seated({member.club_id for member in members})
    tables = {club: [_table(seats) for seats in found] for club, found in seated.items()}
    requests = _requests({member.club_id for member in members if member.role == Member.Role.LEADER})
    calls = _calls(members, seated)
    news: dict[int, list[ClubNews]] = {user_id: [] for user_id in user_ids}
    for user_id, club, role, _wants_notices, code, name in members:
        asking = requests.get(club, 0) if role == Member.Role.LEADER else 0
        news[user_id].append(ClubNews(code, name, tables.get(club, []), calls.get((user_id, club)), asking))
    return news


def _seated(club_ids: set[int]) -> dict[int, list[Seats]]:
    """By club, its tables that have people, oldest first."""
    seats = Seat.objects.filter(table__in=club_tables.joinable_tables().filter(club__in=club_ids), left=False)
    by_table = defaultdict(list)
    for seat in seats.order_by("table", "number").values_list(*_SEAT, named=True):
        by_table[seat.table__club, seat.table__code].append(seat)
    by_club = defaultdict(list)
    for (club_id, _code), rows in by_table.items():
        if any(seat.user_id for seat in rows):
            by_club[club_id].append(rows)
    return by_club


def _table(seats: Seats) -> ClubTable:
    """A bot gives way to a person, so its seat is free until someone claims it."""
    people = {
        seat.number: ClubPlayer(
            seat.user__username, seat.offline_since is not None, seat.user__is_bot, seat.user__avatar or None
        )
        for seat in seats
        if seat.user_id
    }
    players = [person for number, person in people.items() if number < MOST_SEATS]
    line = [person for number, person in people.items() if number >= MOST_SEATS]
    bots = sum(seat.number not in people for seat in seats)
    return ClubTable(seats[0].table__code, players, line, bots, seats[0].table__size - len(players))


def _requests(club_ids: set[int]) -> dict[int, int]:
    if not club_ids:
        return {}
    waiting = Member.objects.filter(club__in=club_ids, status=Member.Status.WAITING, user__is_active=True)
    return dict(waiting.values_list("club").annotate(Count("pk")).order_by())


def _calls(members: list[Any], seated: dict[int, list[Seats]]) -> dict[tuple[int, int], str]:
    """By user and club, the table whose lone player they should hear of. A block works both ways."""
    lonely = {club: [seats[0] for seats in tables if _is_lonely(seats)] for club, tables in seated.items()}
    pairs = [(one, seat) for one in members if one.wants_notices for seat in lonely.get(one.club_id, ())]
    if not pairs:
        return {}
    busy, waiters = _in_company({one.user_id for one, _seat in pairs}), {seat.user_id for _one, seat in pairs}
    blocks = Block.objects.filter(Q(user__in=waiters) | Q(other__in=waiters)).values_list("user", "other")
    apart = set(map(frozenset, blocks))
    return {
        (one.user_id, one.club_id): seat.table__code
        for one, seat in pairs
        if one.user_id != seat.user_id and one.user_id not in busy
        if frozenset((one.user_id, seat.user_id)) not in apart
    }


def _is_lonely(seats: Seats) -> bool:
    return len(seats) == 1 and seats[0].offline_since is None and seats[0].table__phase == Phase.WAITING


def _in_company(user_ids: set[int]) -> set[int]:
    """Those who sit with other people, or at an event's, daily or ladder table. They are not called away."""
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False, left=False)
    is_bound = Q(Exists(others.exclude(pk=OuterRef("pk"))))
    is_bound |= (
        Q(table__roster__isnull=False) | Q(table__series__isnull=False) | Q(table__ladder__isnull=False)
    )
    seats = Seat.objects.filter(is_bound, user__in=user_ids, left=False, claim=False, table__closed_at=None)
    return set(seats.values_list("user", flat=True))
