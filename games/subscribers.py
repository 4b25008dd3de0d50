"""Who hears of what happens at a table. Each runs inside the table's transaction, in this order.

An ordinary move is stored in a batch, so those of `MoveMade` and `TurnBegan` may only queue work on commit.
"""

import logging

from games.bot_players import turns as bot_turns
from games.daily import counting as daily_counting
from games.events import counting as event_counting
from games.lobby import left_hands
from games.play import events
from games.play.table import Table
from games.ratings import keeping as ratings
from games.stats import counting
from games.store import settlement, sheets, wagers
from games.store.writer import ShownSubscriber, Subscriber

log = logging.getLogger(__name__)


def _warn_staff(table: Table, event: events.TableSetAside) -> None:
    log.error("Table %s has a fault and was set aside. Staff can void its hand.", table.code)


# These store something that the table shows. They run first, and return the table as it would now be loaded.
SHOWN: tuple[ShownSubscriber, ...] = (
    (events.HandFinished, daily_counting.unrank_if_unfair),
    (events.HandSettled, ratings.rate_hand),
)

SUBSCRIBERS: tuple[Subscriber, ...] = (
    (events.HandDealt, wagers.hold),
    (events.TurnBegan, bot_turns.queue),
    (events.BotWasLate, bot_turns.count_late),
    (events.HandFinished, settlement.queue),
    (events.SheetChanged, sheets.save),
    (events.HandSettled, wagers.pay_out),
    (events.HandSettled, counting.count_hand),
    (events.HandSettled, settlement.tell_leavers),
    (events.HandSettled, left_hands.keep_results),
    (events.HandSettled, event_counting.count_hand),
    (events.HandSettled, daily_counting.count_hand),
    (events.TableClosed, event_counting.close_pairings),
    (events.TableSetAside, _warn_staff),
)
