"""What an operator does to tables. The back office checks the role and records who did it."""

import time
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import BOT_STAKE_LIMIT, Phase, Seat, Site, Table
from games.models.table import new_server_seed
from games.services import database, dealing, hosting, seating, settlement, tables, turns, writer
from games.services.errors import Refusal
from games.services.room import Room


def open_standing_table(
    *, stake: int, size: int, turn_seconds: int | None = None, house_rules: Mapping[str, Any] | None = None
) -> Table:
    return tables.create(stake, size, turn_seconds, house_rules, standing=True)


def _check_open(room: Room) -> None:
    if room.table.phase == Phase.CLOSED:
        raise Refusal("table_closed")


def change_table(code: str, *, stake: int, size: int, turn_seconds: int, reason: str) -> None:
    with writer.editing(code) as room:
        table = room.table
        _check_open(room)
        if room.in_hand:
            raise Refusal("hand_in_play")
        tables.check_terms(stake, size, turn_seconds)
        if any(seat.number >= size for seat in room.people):
            raise Refusal("seat_taken", _("A player sits in a seat that this would take away."))
        for seat in room.taken:
            if seat.bot and (seat.number >= size or stake > BOT_STAKE_LIMIT):
                room.free_seat(seat)
        if size != table.size:  # The last hand's lists by seat no longer fit the table.
            room.seats = (room.seats + [None] * size)[:size]
            table.hand = room.hand = room.position = None
            room.players = {}
        table.stake, table.size, table.turn_seconds = stake, size, turn_seconds
        dealing.clear_ready(room)
        table.server_seed = new_server_seed()  # so that a `ready` on its way, for the old terms, is stale
        room.announce("changed", reason=reason)


def remove_player(code: str, user_id: int, *, reason: str) -> None:
    """In mid-hand this is as if they had left: the hand is played out and settled."""
    with writer.editing(code) as room:
        seat = room.seat_of(user_id)
        if seat is None:
            raise Refusal("not_seated", _("That player is not seated at this table."))
        hosting.expel(room, seat, reason)


def eject_player(user_id: int, *, reason: str = "") -> None:
    """Takes a banned or suspended player from whichever table they sit at."""
    if code := seating.table_of(user_id):
        with writer.editing(code) as room:
            if (seat := room.seat_of(user_id)) and not seat.left:
                room.announce("removed", seat, reason)
                seating.release(room, seat)


def close_table(code: str, *, reason: str) -> None:
    """At once between hands, otherwise after this hand."""
    with writer.editing(code) as room:
        _check_open(room)
        room.table.closing = True
        room.announce("closing" if room.in_hand else "closed", reason=reason)


def void_hand(code: str, hand_id: str, *, actor_id: int, reason: str) -> None:
    """Returns every wager. Naming the hand keeps a resent form from voiding the next one."""
    with writer.editing(code) as room:
        if room.table.phase != Phase.PLAYING or room.table.hand_id != hand_id:
            raise Refusal("hand_over")
        turns.finish(room, None)
        settlement.pay_out(room, actor_id=actor_id, reason=reason)
        room.announce("voided", reason=reason)


def set_maintenance(on: bool, *, notice: str = "") -> None:
    """Stops new deals, or lets the tables that are ready deal again."""
    now = time.time()
    with database.writing():
        Site.objects.update_or_create(pk=1, defaults={"maintenance": on, "notice": notice if on else ""})
        shown = {"kind": "maintenance", "name": "", "reason": notice, "at": now} if on else None
        Table.objects.open().update_all(notice=shown, due_at=now)


def refresh_player(user_id: int) -> None:
    """Shows a changed wallet or name at the player's table. It waits for the commit: tables lock first."""

    def refresh() -> None:
        for code in Seat.objects.filter(user_id=user_id).values_list("table__code", flat=True):
            with writer.editing(code, fresh=True) as room:
                room.reseated = True

    transaction.on_commit(refresh, robust=True)
