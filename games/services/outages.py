"""Nobody is timed out for the site's own outage.

The clock and every web process leave a pulse in the database. The clock never runs far ahead of a web
process's pulse, and after any of them was down, every running turn starts again.
"""

import logging

from django.db.models import Case, F, FloatField, Value, When

from games import rules
from games.models import Phase, Pulse, Seat, Table
from games.services import database, upkeep

log = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
AHEAD_SECONDS = 1  # how far the clock may run past a web process's last pulse
OUTAGE_SECONDS = 3
GONE_SECONDS = 15  # after this, a silent web process's players count as offline


def web_pulse(
    name: str, at: float, resumed_at: float, lag: float, sockets: int, players: int, moves: object = None
) -> None:
    values: dict[str, object] = {"at": at, "resumed_at": resumed_at, "lag": lag}
    values |= {"sockets": sockets, "players": players, "moves": moves or {}}
    with database.writing():
        if not Pulse.objects.filter(name=name).update(**values):
            Pulse.objects.create(name=name, **values)


def clock_horizon(now: float) -> float:
    """Leaves the clock's pulse, and returns the time up to which deadlines may be enforced."""
    with database.writing():
        clock, _ = Pulse.objects.select_for_update().get_or_create(name=Pulse.CLOCK, defaults={"at": now})
        webs = list(Pulse.objects.exclude(name=Pulse.CLOCK))
        alive = [web for web in webs if now - web.at <= OUTAGE_SECONDS]
        silent = [web for web in webs if web not in alive]
        if silent and not alive:
            horizon = 0.0  # Nobody can reach the site. The next web process to start ends this.
        else:
            horizon = min([now, *(web.at + AHEAD_SECONDS for web in alive)])
            if (
                now - clock.at > OUTAGE_SECONDS
                or any(web.resumed_at > clock.resumed_at for web in alive)
                or any(web.at + OUTAGE_SECONDS > clock.resumed_at for web in silent)
            ):
                _give_time_back(now)
                clock.resumed_at = max([now, *(web.resumed_at for web in alive)])
            _forget([web.name for web in silent if now - web.at > GONE_SECONDS], now)
        clock.at, clock.lag = max(clock.at, now), 0
        clock.save()
    return horizon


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
    if servers:
        seats = Seat.objects.filter(server__in=servers)
        Table.objects.filter(pk__in=seats.values("table")).update_all(due_at=now)
        seats.update(server="", offline_since=now)
        Pulse.objects.filter(name__in=servers).delete()
