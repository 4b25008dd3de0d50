"""The events' subscribers. They write only their own table's pairings; the rest is left to a task."""

from games.features.events import locking
from games.features.events.models import Entrant, Pairing
from games.play.events import HandSettled, TableClosed
from games.play.roster import Roster
from games.play.table import Table
from games.plumbing import database

_COUNT = """
    UPDATE games_pairing AS p SET net = p.net + own.column3, hands = hands + 1, wins = wins + own.column4
    FROM (VALUES {rows}) AS own JOIN games_entrant e ON e.user_id = own.column2
    WHERE table_id = own.column1 AND entrant_id = e.id
"""


def count_hand(table: Table, event: HandSettled) -> None:
    if table.roster and (result := event.hand.result):
        players = event.hand.dealt_in
        rows = [(table.id, p.user_id, result.net[p.seat], int(p.seat == result.winner)) for p in players]
        database.run_for_rows(_COUNT, rows)
        _mark_interrupted(table.id, table.roster)


def _mark_interrupted(table_id: int, roster: Roster) -> None:
    if roster.interrupted:
        Pairing.objects.filter(table=table_id, entrant__user__in=roster.interrupted).update(interrupted=True)


def close_pairings(table: Table, event: TableClosed) -> None:
    if (roster := table.roster) is None:
        return
    pairings = Pairing.objects.filter(table=table.id)
    pairings.update(done=True, unnoticed=True)
    _mark_interrupted(table.id, roster)
    if roster.forfeits:
        pairings.filter(entrant__user__in=roster.forfeits).update(forfeited=True)
    if roster.away:
        playing = Entrant.objects.filter(pairings__table=table.id, status=Entrant.Status.IN)
        playing.filter(user__in=roster.away).update(status=Entrant.Status.AWAY)
    locking.drive_soon(pairings.values_list("entrant__event", flat=True)[0])
