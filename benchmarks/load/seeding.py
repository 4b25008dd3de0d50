"""Prepares the benchmark's own database. Run these with `site.call`."""

import time
from typing import Any

from django.db import transaction
from django.db.models import Case, When

from accounts.models import User
from games.models import Seat, Table
from harness.seeding import open_tables, sign_in


@transaction.atomic
def seat_players(count: int) -> dict[str, Any]:
    """Each table's code and its four sessions, and one more session that has no seat."""
    opened = open_tables([(4, 0)] * count)
    # Setting up takes longer than an absent player's seat is kept.
    Table.objects.open().update_with_new_version(due_at=None)
    Seat.objects.update(offline_since=time.time() + 3600)
    return {
        "tables": {code: [user["session"] for user in users] for code, users in opened.items()},
        "visitor": sign_in(User.objects.create_user("visitor")),
    }


def set_deadlines(codes: list[str], first: float, apart: float) -> None:
    """In one statement: were SQLite locked for long, the site would give everyone their time back."""
    times = (When(code=code, then=first + number * apart) for number, code in enumerate(codes))
    at = Case(*times) if apart else first
    Table.objects.filter(code__in=codes).update_with_new_version(deadline=at, due_at=at)


def set_turn_seconds(seconds: int) -> None:
    at = time.time() + seconds
    Table.objects.filter(phase="playing").update_with_new_version(
        turn_seconds=seconds, deadline=at, due_at=at
    )
