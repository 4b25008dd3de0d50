"""What every table needs done when something happens at it. The features' own subscribers run after these."""

import logging

from games.play import events
from games.play.table import Table
from games.seated_bots import bot_turns
from games.store import settlement, sheets, wagers
from games.store.writer import Subscriber

log = logging.getLogger(__name__)


def _warn_staff(table: Table, event: events.TableSetAside) -> None:
    log.error("Table %s has a fault and was set aside. Staff can void its hand.", table.code)


SUBSCRIBERS: tuple[Subscriber, ...] = (
    (events.HandDealt, wagers.hold),
    (events.TurnBegan, bot_turns.queue),
    (events.BotWasLate, bot_turns.count_late),
    (events.HandFinished, settlement.queue),
    (events.SheetChanged, sheets.save),
    (events.HandSettled, wagers.pay_out),
    (events.HandSettled, settlement.tell_leavers),
    (events.TableSetAside, _warn_staff),
)
