"""The public tables, as the lobby lists them."""

from typing import Any

from django.db.models import Count, F, Q

from games.models import Seat, Table

LISTED_TABLES = 60


def listing() -> list[dict[str, Any]]:
    tables = list(
        Table.objects.open()
        .filter(private=False, closing=False)
        .annotate(people=Count("seats__user"), full=Q(people__gte=F("size")))
        .order_by("full", "stake", "pk")
        .values("pk", "code", "stake", "size", "phase", "turn_seconds", "house_rules")[:LISTED_TABLES]
    )
    seats: dict[int, list[Seat]] = {table["pk"]: [] for table in tables}
    for seat in Seat.objects.filter(table__in=list(seats)).select_related("user").order_by("number"):
        seats[seat.table_id].append(seat)
    return [
        {
            "code": table["code"],
            "stake": table["stake"],
            "seats": table["size"],
            "names": (names := [seat.user.name for seat in seats[table["pk"]] if seat.user]),
            "bots": len(seats[table["pk"]]) - len(names),
            "free": table["size"] - len(names),  # a bot gives way to a person
            "phase": table["phase"],
            "turn_seconds": table["turn_seconds"],
            "house_rules": table["house_rules"],
        }
        for table in tables
    ]
