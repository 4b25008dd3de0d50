"""The public tables, as the lobby lists them."""

from collections import defaultdict

from django.db.models import Count, F, Q

from games.models import Seat, Table
from games.protocol.frames import ListedTable, Lobby
from games.protocol.state import Maintenance
from games.store import facts

LISTED_TABLES = 60


def lobby() -> Lobby:
    notice = facts.maintenance()
    return Lobby(tables(), None if notice is None else Maintenance(notice))


def tables(span: slice | None = None) -> list[ListedTable]:
    rows = list(
        Table.objects.open()
        .filter(private=False, closing=False, set_aside=False)
        .only("code", "stake", "size", "phase", "turn_seconds", "house_rules", "programs")
        .alias(people=Count("seats__user"), full=Q(people__gte=F("size")))
        .order_by("full", "stake", "pk")[span or slice(LISTED_TABLES)]
    )
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(table__in=rows).select_related("user").order_by("number"):
        seats[seat.table_id].append(seat)
    return [_listed(row, seats[row.pk]) for row in rows]


def _listed(table: Table, seats: list[Seat]) -> ListedTable:
    """A bot gives way to a person, so its seat is free until someone claims it."""
    waiting, seats = sum(seat.in_line for seat in seats), [seat for seat in seats if not seat.in_line]
    names = [seat.user.name for seat in seats if seat.user]
    bots = len({seat.number for seat in seats}) - len(names)
    free = table.size - len(names)
    return ListedTable(
        table.code,
        table.stake,
        table.chips,
        table.stake * table.scoring.min_stakes,
        table.size,
        names,
        [seat.user.name for seat in seats if seat.user and seat.user.is_guest],
        bots,
        free,
        waiting,
        table.phase,
        table.turn_seconds,
        table.house_rules,
        table.programs,
        [seat.user.name for seat in seats if seat.user and seat.user.is_bot],
    )
