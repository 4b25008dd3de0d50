"""Where a player sits, across all tables."""

import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError

from games import models
from games.models.table import new_server_seed
from games.play import seeds, turns
from games.play.people import presence, seating
from games.play.table import Table
from games.plumbing import database, pulses
from games.protocol.pushes import Snapshot
from games.refusals import Refusal
from games.store import facts, table_queries, writer

MOST_HANDS_LEFT = 5

_HANDS_LEFT = """
    SELECT count(*) FROM games_seat s JOIN games_table t ON t.id = s.table_id
    WHERE s.user_id = %s AND s."left" AND t.closed_at IS NULL AND NOT t.set_aside
"""


class Whereabouts(NamedTuple):
    table: str | None = None
    your_turn: bool = False
    deadline: float | None = None  # of their turn
    in_hand: bool = False  # Wagers are held at their table.


def table_of(user_id: int, *, or_claim: bool = False) -> str | None:
    held = models.Seat.objects.held_by(user_id)
    return (held if or_claim else held.filter(claim=False)).values_list("table__code", flat=True).first()


def whereabouts(user_id: int) -> Whereabouts:
    held = models.Seat.objects.held_by(user_id).filter(claim=False)
    found = held.values_list("table__code", "table__phase", "table__set_aside").first()
    return whereabouts_at(user_id, *found) if found else Whereabouts()


def whereabouts_at(user_id: int, code: str, phase: str, set_aside: bool) -> Whereabouts:
    """From the row of the table at which they sit."""
    if phase == models.Phase.PLAYING and not set_aside:
        table = table_queries.current(code)
        if (mover := turns.on_turn(table)) and mover.user_id == user_id:
            return Whereabouts(code, True, turns.shown_deadline(table), in_hand=True)
    return Whereabouts(code, in_hand=phase != models.Phase.WAITING)


def check_hands_left(user_id: int) -> None:
    """The site plays out each hand that somebody leaves, so one player may not pile them up."""
    if settings.RATE_LIMITS and database.run(_HANDS_LEFT, [user_id])[0][0] >= MOST_HANDS_LEFT:
        raise Refusal("rate_limited.left", most=MOST_HANDS_LEFT)


def give_up_loose_seat(user_id: int) -> bool:
    """Whether the player had one: see `seating.is_loose`."""
    code = table_of(user_id, or_claim=True)
    if code is None:
        return False
    with writer.editing(code) as edit:
        seat = edit.table.claim_of(user_id) or edit.table.seat_of(user_id)
        if seat and not seating.is_loose(edit.table, edit.now, seat):
            return False
        if seat:
            edit.run(lambda table, _now: seating.free(table, seat))
    return True


def report_presence(
    code: str, server: str, connected: Collection[int], arrived: int | None, gone_since: float | None
) -> Snapshot | None:
    """The new state, if anything changed. One who comes before the sweep sees no stale commitment."""
    long_outage_at = 0 if arrived is None else pulses.long_outage_at(time.time())

    def report(table: Table, now: float) -> Table:
        if long_outage_at:
            table = seeds.renew(table, now, long_outage_at, new_server_seed())
        return presence.report(table, now, server, connected, arrived, gone_since)

    return writer.change(code, report).snapshot


def return_to_parked(code: str, user_id: int, server: str) -> None:
    """For a player who connects to their parked table. It stays parked if they now sit elsewhere."""
    with suppress(Refusal, IntegrityError), writer.editing(code) as edit:
        edit.run(seating.take_seat, facts.sender(user_id, server))


def refresh_player(user_id: int, old_name: str | None = None) -> None:
    """Shows a changed wallet or name at the player's tables, each in a transaction after this one."""
    database.after_commit(refresh_now, user_id, old_name)


def refresh_now(user_id: int, old_name: str | None = None) -> None:
    tables = models.Table.objects
    # A seat that they left shows no wallet, and a parked one reads it on their return.
    found = [tables.filter(pk__in=models.Seat.objects.held_by(user_id).values("table"))]
    if old_name:  # It may also stand at a parked table, in a notice, in the last bill, or on the sheet.
        found.append(tables.filter(seats__user=user_id))
        found += [tables.with_notice_about(old_name), tables.open().filter(hand__players__user=user_id)]
        found.append(tables.open().filter(sheet__totals__user=user_id))
    for code in {code for rows in found for code in rows.values_list("code", flat=True)}:
        with writer.editing(code, fresh=True) as edit:
            edit.run(presence.refresh, old_name)
