"""Tables and the maintenance switch, through the same services as play."""

from typing import Any

from accounts.models import User
from backoffice.deeds.record import Order, recorded
from backoffice.models import Action, Deed
from games.models import Table
from games.services import operating
from ledger.models import Posting


def open_table(
    order: Order, *, stake: int, size: int, turn_seconds: int, house_rules: dict[str, Any]
) -> Deed:
    terms = {"stake": stake, "size": size, "turn_seconds": turn_seconds}
    with recorded(order, Action.OPEN_TABLE, details=terms) as deed:
        deed.table = operating.open_standing_table(house_rules=house_rules, **terms)
    return deed


def change_table(order: Order, table: Table, *, stake: int, size: int, turn_seconds: int) -> Deed:
    terms = {"stake": stake, "size": size, "turn_seconds": turn_seconds}
    with recorded(order, Action.CHANGE_TABLE, table=table, details=terms) as deed:
        operating.change_table(table.code, reason=order.reason, **terms)
    return deed


def remove_player(order: Order, table: Table, player: User) -> Deed:
    with recorded(order, Action.REMOVE_PLAYER, table=table, player=player) as deed:
        operating.remove_player(table.code, player.pk, reason=order.reason)
    return deed


def close_table(order: Order, table: Table) -> Deed:
    with recorded(order, Action.CLOSE_TABLE, table=table) as deed:
        operating.close_table(table.code, reason=order.reason)
    return deed


def void_hand(order: Order, table: Table, hand_id: str) -> Deed:
    with recorded(order, Action.VOID_HAND, table=table) as deed:
        operating.void_hand(table.code, hand_id, actor_id=order.actor.pk, reason=order.reason)
        deed.posting = Posting.objects.get(reference=hand_id, kind=Posting.Kind.VOID)
    return deed


def set_maintenance(order: Order, on: bool) -> Deed:
    """The reason is the notice that players see."""
    with recorded(order, Action.START_MAINTENANCE if on else Action.END_MAINTENANCE) as deed:
        operating.set_maintenance(on, notice=order.reason)
    return deed
