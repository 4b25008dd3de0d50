"""Who is there at an event's table, how long it waits for the others, and who has missed its round."""

from collections.abc import Iterable

from games.play import dealing
from games.play.people import seating
from games.play.roster import WAIT_SECONDS
from games.play.table import LAST_BILL_SECONDS, Phase, Seat, Table


def _ids(seats: Iterable[Seat]) -> set[int]:
    return {seat.person.id for seat in seats if seat.person}


def _present(table: Table) -> set[int]:
    return _ids(seat for seat in table.people if seat.present)


def _dealt_in(table: Table) -> set[int]:
    return {player.user_id for player in table.hand.dealt_in if player.user_id} if table.hand else set()


def _is_finished(table: Table) -> bool:
    return table.sheet.over or (table.roster is not None and table.roster.time_up)


def keep_track(table: Table, now: float) -> Table:
    """Notes who is not playing the whole of a hand, or between hands, who is waiting for the next."""
    roster, hand = table.roster, table.hand
    if roster is None or table.phase is Phase.CLOSED:
        return table
    if hand and table.in_hand:
        playing = table.phase is Phase.PLAYING
        gone = (
            s for s in table.people if s.absent or (s.left and playing and hand.position.in_hand(s.number))
        )
        roster = roster.with_interrupted(roster.members - _dealt_in(table) | _ids(gone))
        return table.but(roster=roster.but(waits_until=None, waiters=()))
    if dealing.is_held(table):
        return table.but(roster=roster.but(waits_until=None))
    present = _present(table)
    roster = roster.but(waiters=tuple(sorted({*roster.waiters, *present})) if len(present) < 2 else ())
    return table.but(roster=roster.but(waits_until=roster.waits_until or now + WAIT_SECONDS))


def time_ends_at(table: Table) -> float | None:
    """Only the clock ends a round's time, since it alone knows of outages."""
    roster = table.roster
    return roster.ends_at if roster and not (roster.time_up or table.maintenance) else None


def gives_up_at(table: Table) -> float | None:
    """When the clock closes a table that has fewer than two players present."""
    if table.roster is None or table.phase is not Phase.WAITING or dealing.is_held(table):
        return None
    return table.roster.waits_until if len(_present(table)) < 2 and not _is_finished(table) else None


def closes_at(table: Table) -> float | None:
    """For an event's table between hands, once it has nothing more to deal."""
    if table.roster is None or table.phase is not Phase.WAITING:
        return None
    if _is_finished(table):
        return table.moved_at + LAST_BILL_SECONDS
    expected = set(table.roster.expected)
    return table.moved_at if len(expected) < 2 and expected <= _present(table) else None


def close_round(table: Table, now: float) -> Table:
    """Frees every seat, and notes for the event who has missed the round and who is away."""
    roster = table.roster
    assert roster is not None
    missed = set() if roster.faulty else {*roster.forfeits, *_missed(table, now)}
    absent = set() if roster.faulty else _ids(seat for seat in table.people if seat.absent)
    away = missed - _present(table) | absent
    for seat in table.people:
        table = seating.free(table.announce(now, "away", seat) if seat.user_id in away else table, seat)
    roster = roster.with_interrupted(missed).but(forfeits=tuple(sorted(missed)), away=tuple(sorted(away)))
    return table.but(roster=roster)


def _missed(table: Table, now: float) -> set[int]:
    """Those who were in none of its hands, or went before its end and did not come back."""
    roster = table.roster
    assert roster is not None
    began_at = (roster.waits_until or now + WAIT_SECONDS) - WAIT_SECONDS
    if table.hand is None and now < began_at + dealing.EVENT_SECONDS:  # They may all be on their way.
        return roster.members - {*roster.expected, *roster.waiters}
    stayed = _present(table) | (_dealt_in(table) if _is_finished(table) else set())
    if table.sheet.hands:
        stayed &= {total.user_id for total in table.sheet.totals}
    return roster.members - stayed - (set() if table.sheet.over else set(roster.waiters))
