"""Prepares the benchmark's own database. Run these with `site.call`."""

import time
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Case, When

from accounts.models import User
from games import rules
from games.features.events import scheduling
from games.features.reviews.models import Review
from games.models import Hand, Participant, Seat, Table
from games.plumbing import tallies
from games.seated_bots.bot_turns import FALLBACKS
from harness.client import PASSWORD
from harness.seeding import open_club_table, open_tables, session_of, sign_in


@transaction.atomic
def seat_players(count: int) -> dict[str, Any]:
    """Each table's code and its four players, and one more session that has no seat."""
    tables = _seat([(4, 0)] * count)
    return {"tables": tables, "visitor": sign_in(User.objects.create_user("visitor"))}


@transaction.atomic
def seat_mixed(count: int) -> dict[str, Any]:
    """Three quarters of the tables have one person and three bots, and a third of those have hard ones."""
    return _seat([(1, 3)] * (count - count // 4) + [(4, 0)] * (count // 4))


@transaction.atomic
def seat_family() -> dict[str, Any]:
    """Two club tables of four, and one person with three hard bots."""
    return open_club_table(4) | open_club_table(4) | open_tables([(1, 3)], ("hard",))


def _seat(shapes: list[tuple[int, int]]) -> dict[str, Any]:
    opened = open_tables(shapes, ("normal", "normal", "hard"))
    # Setting up takes longer than an absent player's seat is kept.
    Table.objects.open().update_with_new_version(due_at=None)
    Seat.objects.update(offline_since=time.time() + 3600)
    return opened


@transaction.atomic
def register_visitors(count: int, reviews: int) -> dict[str, Any]:
    """A `visitors.Crowd`, once hands are stored. Their lobby lists an event, as a club's does."""
    scheduling.create(name="Giải tuần", listed=True, rounds=3, hands=4, minutes=20, turn_seconds=30)
    names, password = [f"visitor{number}" for number in range(count)], make_password(PASSWORD)
    for name in names:
        User.objects.create_user(name)
    User.objects.filter(username__in=names).update(password=password)
    played = Participant.objects.filter(user__isnull=False, hand__voided=False, instant_win=False)
    players = [played.filter(user__username=f"Người chơi {n}").latest("pk") for n in range(reviews)]
    return {
        "names": names,
        "reader": session_of("Người chơi 0"),
        "reviews": [(sign_in(player.user), player.hand_id) for player in players],
    }


def count_work() -> dict[str, int]:
    """Of the whole run. A hard bot's move counts only if it had a play to choose."""
    hard = 0
    for hand in Hand.objects.filter(players__bot="hard").distinct():
        record = rules.Record.from_json(hand.record())
        for position, (seat, _action) in zip(record.positions(), record.actions, strict=False):
            hard += seat != 0 and bool(position.close_last_call().legal_plays(seat))
    counts = tallies.read()
    fallbacks = {f"bots' fallbacks: {reason}": counts.get(reason, 0) for reason in FALLBACKS}
    return {"hard bots' choices": hard, **fallbacks, "reviews made": Review.objects.done().count()}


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
