"""The daily deal's subscriber: a settled hand goes on its try."""

from games.daily.days import DAY
from games.models import DailyTry
from games.play import series
from games.play.events import HandSettled
from games.play.table import Table
from games.store.columns import as_datetime


def count_hand(table: Table, event: HandSettled) -> None:
    hand, played = event.hand, table.policy.series
    if played is None or hand.result is None or hand.finished_at is None:
        return
    row = DailyTry.objects.filter(table=table.id)
    if (own := row.first()) is None:  # The account has been closed.
        return
    nets = [*own.nets, hand.result.net[series.PLAYER_SEAT]]
    values = {"hands": [*own.hands, hand.id], "nets": nets, "net": sum(nets)}
    if len(nets) == series.DEALS:
        values["finished_at"] = as_datetime(hand.finished_at)
        if hand.finished_at < played.ends_at:  # From then on the seed is public.
            before = DailyTry.objects.filter(user=own.user_id, deal=own.deal_id - DAY).first()
            values["streak"] = 1 + (before.streak if before else 0)
    row.update(**values)
