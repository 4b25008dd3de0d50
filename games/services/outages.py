"""Nobody is timed out for the site's own outage.

The clock and every web process leave a pulse in the database. The clock never runs far ahead of a web
process's pulse, and after any of them was down, every running turn starts again.
"""

import json
import logging
from typing import NamedTuple

from django.db.models import Case, F, FloatField, Value, When

from games import rules
from games.models import Phase, Pulse, Seat, Table
from games.services import database, upkeep

log = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
AHEAD_SECONDS = 1  # how far the clock may run past a web process's last pulse
OUTAGE_SECONDS = 3
GONE_SECONDS = 15  # after this, a silent web process's players count as offline

_WEB_PULSE = """
    INSERT INTO games_pulse (name, at, resumed_at, lag, sockets, players, moves)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (name) DO UPDATE SET at = excluded.at, resumed_at = excluded.resumed_at, lag = excluded.lag,
        sockets = excluded.sockets, players = excluded.players, moves = excluded.moves
"""


class Beat(NamedTuple):
    name: str
    at: float
    resumed_at: float


def web_pulse(
    name: str, at: float, resumed_at: float, lag: float, sockets: int, players: int, moves: object = None
) -> None:
    with database.in_turn():
        database.run(_WEB_PULSE, [name, at, resumed_at, lag, sockets, players, json.dumps(moves or {})])


def clock_horizon(now: float) -> float:
    """Leaves the clock's pulse, and returns the time up to which deadlines may be enforced."""
    clock, alive, silent = _pulses(now)
    if clock is None or _was_interrupted(clock, alive, silent, now):
        with database.writing():  # Under a lock, so that of two sweeps only one gives time back.
            Pulse.objects.select_for_update().get_or_create(name=Pulse.CLOCK, defaults={"at": now})
            clock, alive, silent = _pulses(now)
            if clock and _was_interrupted(clock, alive, silent, now):
                _give_time_back(now)
                resumed_at = max([now, *(web.resumed_at for web in alive)])
                Pulse.objects.filter(name=Pulse.CLOCK).update(at=now, resumed_at=resumed_at)
    with database.in_turn():
        database.run(
            "UPDATE games_pulse SET at = %s, lag = 0 WHERE name = %s AND at < %s", [now, Pulse.CLOCK, now]
        )
    if silent and not alive:
        return 0.0  # Nobody can reach the site. The next web process to start ends this.
    _forget([web.name for web in silent if now - web.at > GONE_SECONDS], now)
    return min([now, *(web.at + AHEAD_SECONDS for web in alive)])


def _pulses(now: float) -> tuple[Beat | None, list[Beat], list[Beat]]:
    """The clock's, those of the web processes that are alive, and those of the silent."""
    webs = {row[0]: Beat(*row) for row in database.run("SELECT name, at, resumed_at FROM games_pulse")}
    clock = webs.pop(Pulse.CLOCK, None)
    alive = [web for web in webs.values() if now - web.at <= OUTAGE_SECONDS]
    return clock, alive, [web for web in webs.values() if web not in alive]


def _was_interrupted(clock: Beat, alive: list[Beat], silent: list[Beat], now: float) -> bool:
    """Since time was last given back. While every web process is silent, the interruption is not yet over."""
    return bool(alive or not silent) and (
        now - clock.at > OUTAGE_SECONDS
        or any(web.resumed_at > clock.resumed_at for web in alive)
        or any(web.at + OUTAGE_SECONDS > clock.resumed_at for web in silent)
    )


def _give_time_back(now: float) -> None:
    # In bulk, because it must be done before the first time-out. An early `due_at` only costs a look.
    deadline = Case(
        When(phase=Phase.PLAYING, last_call=True, then=Value(now + rules.LAST_CALL_SECONDS)),
        When(phase=Phase.PLAYING, then=F("turn_seconds") + now),
        output_field=FloatField(),
    )
    count = Table.objects.open().update_all(deadline=deadline)
    Seat.objects.filter(offline_since__isnull=False).update(offline_since=now)
    Seat.objects.filter(ready_by__isnull=False).update(ready_by=now + upkeep.READY_SECONDS)
    if count:
        log.info("After an interruption, time was given back at %d tables", count)


def _forget(servers: list[str], now: float) -> None:
    if not servers:
        return
    with database.writing():
        seats = Seat.objects.filter(server__in=servers)
        Table.objects.filter(pk__in=seats.values("table")).update_all(due_at=now)
        seats.update(server="", offline_since=now)
        Pulse.objects.filter(name__in=servers).delete()
