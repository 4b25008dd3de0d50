"""Bringing a round's tables into line with the event: each in a transaction of its own."""

import time
from collections import defaultdict
from contextlib import suppress

import msgspec
from django.db import IntegrityError

from games.events import locking, rounds
from games.models import Entrant, Event, Seat
from games.play.people import entrants
from games.play.roster import Roster
from games.store import facts, writer

SECONDS_AT_ONCE = 0.4  # The same worker runs every table's clock.


def drive(event_id: int) -> None:
    with locking.editing(event_id) as event:
        rounds.advance(event)
    if event.phase != Event.Phase.PLAYING:
        return
    stop_at, tables = time.monotonic() + SECONDS_AT_ONCE, rounds.open_tables(event)
    removed = set(event.entrants.filter(status=Entrant.Status.REMOVED).values_list("user", flat=True))
    seated = defaultdict(set)
    for code, user_id in Seat.objects.filter(table__in=tables).values_list("table__code", "user"):
        seated[code].add(user_id)
    # The emptiest first, so that those who wait for one player cannot use up every call's time.
    for code, stored in sorted(tables.values_list("code", "roster"), key=lambda row: len(seated[row[0]])):
        if time.monotonic() > stop_at:
            locking.drive_soon(event_id)
            return
        roster = msgspec.convert(stored, Roster)
        with suppress(writer.Busy, IntegrityError):  # It is held, or someone just sat down elsewhere.
            for user_id in removed.intersection(roster.entrants):
                writer.change(code, entrants.strike, user_id)
            if event.ending and roster.ends_at > time.time():
                writer.change(code, entrants.stop)
            elif missing := [user_id for user_id in roster.expected if user_id not in seated[code] | removed]:
                _seat(code, missing)


def _seat(code: str, user_ids: list[int]) -> None:
    senders = [facts.sender(user_id) for user_id in user_ids]
    for number, sender in enumerate(senders):
        if (elsewhere := sender.seated_at or sender.claim_at) and elsewhere != code:
            with suppress(writer.Busy):
                writer.change(elsewhere, entrants.call_away, sender.user_id)
            senders[number] = facts.sender(sender.user_id)
    writer.change(code, entrants.seat, senders)
