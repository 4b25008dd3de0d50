"""Settling a finished hand in a task of its own. The sweep is the safety net."""

from games.play import dealing, kinds, settling
from games.play.events import HandFinished, HandSettled
from games.play.table import Table
from games.plumbing import jobs
from games.store import writer


def queue(table: Table, event: HandFinished) -> None:
    if not event.hand.voided:
        jobs.queue("games.settle", table.code)


def settle(code: str) -> None:
    """A second call is harmless."""
    table = writer.change(code, settling.ask).table
    # The next deal, or the table's closing, had to wait for that commit.
    if dealing.is_wanted(table) or kinds.of(table).closes_at(table) is not None:
        writer.change(code, dealing.look_again)


def tell_leavers(table: Table, event: HandSettled) -> None:
    """One who left may sit elsewhere by now, where the wallet that is shown has just changed."""
    for user_id in event.leavers:
        jobs.queue("games.refresh", user_id)
