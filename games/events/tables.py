"""Bringing a round's tables into line with the event: each in a transaction of its own."""

import time
from contextlib import suppress

import msgspec
from django.db import IntegrityError
from django.db.models import Q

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
    rosters = {code: msgspec.convert(stored, Roster) for code, stored in tables.values_list("code", "roster")}
    settled = removed | _needing_nothing(
        list(rosters), [user for r in rosters.values() for user in r.expected]
    )
    for code, roster in rosters.items():
        missing = [user_id for user_id in roster.expected if user_id not in settled]
        struck, stops = removed.intersection(roster.entrants), event.ending and not roster.time_up
        with suppress(writer.Busy, IntegrityError):  # It is held, or someone just sat down elsewhere.
            for user_id in struck:
                writer.change(code, entrants.strike, user_id)
            if stops:
                writer.change(code, entrants.stop)
            seated = bool(missing) and not (event.ending or roster.time_up) and _seat(code, missing)
            if (seated or struck or stops) and time.monotonic() > stop_at:
                locking.drive_soon(event_id)  # Only after progress, or such calls would pile up.
                return


def _needing_nothing(codes: list[str], user_ids: list[int]) -> set[int]:
    """Those who are at one of these tables, or at another event's, or who leave theirs after its hand."""
    in_event = Q(table__roster__isnull=False, table__set_aside=False)
    held = Q(table__code__in=codes) | (Q(left=False) & (in_event | Q(leaving=True, table__set_aside=False)))
    return set(Seat.objects.filter(held, user__in=user_ids).values_list("user", flat=True))


def _seat(code: str, user_ids: list[int]) -> bool:
    """Whether that changed the table."""
    senders = [facts.sender(user_id) for user_id in user_ids]
    for number, sender in enumerate(senders):
        if (elsewhere := sender.seated_at or sender.claim_at) and elsewhere != code:
            with suppress(writer.Busy):
                writer.change(elsewhere, entrants.call_away, sender.user_id)
            senders[number] = facts.sender(sender.user_id)
    return writer.change(code, entrants.seat, senders).snapshot is not None
