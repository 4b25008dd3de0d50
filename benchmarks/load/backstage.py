"""Setting the scene in the benchmark's own database. Called through `manage.py shell`."""

import json
import time

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Case, When

from accounts.models import User
from benchmarks.past import store_hands  # noqa: F401  The benchmark calls it here.
from games.models import Seat, Table
from games.services import seating, tables


def _sign_in(user: User) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)


@transaction.atomic
def seat_players(count: int) -> None:
    """Prints each table's code and its four sessions, and one more session that has no seat."""
    seated = {}
    for number in range(count):
        users = [User.objects.create_user(f"load{number}-{seat}") for seat in range(4)]
        code = tables.open_table(users[0], stake=10, size=4).code
        for user in users[1:]:
            seating.sit(code, user.pk)
        seated[code] = [_sign_in(user) for user in users]
    # Setting up takes longer than an absent player's seat is kept.
    Table.objects.open().update_all(due_at=None)
    Seat.objects.update(offline_since=time.time() + 3600)
    print(json.dumps({"tables": seated, "visitor": _sign_in(User.objects.create_user("visitor"))}))


def set_deadlines(codes: list[str], first: float, apart: float) -> None:
    """In one statement: were SQLite locked for long, the site would give everyone their time back."""
    times = (When(code=code, then=first + number * apart) for number, code in enumerate(codes))
    at = Case(*times) if apart else first
    Table.objects.filter(code__in=codes).update_all(deadline=at, due_at=at)


def set_turn_seconds(seconds: int) -> None:
    at = time.time() + seconds
    Table.objects.filter(phase="playing").update_all(turn_seconds=seconds, deadline=at, due_at=at)
