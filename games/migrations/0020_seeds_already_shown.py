"""Marks the daily seeds that release 2.0 showed, and the ranked hands whose players it did not mark.

It imports none of the site's code, which may change. The ratings feature does the sums afterwards.
"""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import Max, Q
from django.utils import timezone


def mark_seeds(apps: Any, schema_editor: Any) -> None:
    """2.0 showed a seed whenever the clock was past its day. Rows tell how far ahead the clock ever was."""
    deals, hands = apps.get_model("games", "DailyDeal").objects, apps.get_model("games", "Hand").objects
    moments = (
        timezone.now(),
        deals.aggregate(latest=Max("committed_at"))["latest"],
        hands.aggregate(latest=Max("dealt_at"))["latest"],
    )
    latest = max(filter(None, moments)).astimezone(ZoneInfo("Asia/Ho_Chi_Minh"))
    deals.filter(day__lt=latest.date()).update(shown=True)
    # A first try asked for the hard bot's nets. Unlike the try, they outlast a closed account.
    deals.filter(Q(hard_due_at__isnull=False) | ~Q(hard_nets=[])).update(played=True)


def mend_streaks(apps: Any, schema_editor: Any) -> None:
    """With the clock ahead, a player could finish a day before the one that it follows."""
    tries = apps.get_model("games", "DailyTry").objects.filter(streak__gt=0)
    follows, streak = None, 0
    for pk, user, day, stored in list(
        tries.order_by("user", "deal").values_list("pk", "user", "deal", "streak")
    ):
        streak = streak + 1 if follows == (user, day) else 1
        follows = (user, day + timedelta(days=1))
        if stored != streak:
            tries.filter(pk=pk).update(streak=streak)


def leave_provisional_open(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Participant").objects
    players.filter(hand__ranked=True, number__isnull=False).update(provisional=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_daily_seeds")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_seeds, mend_streaks, leave_provisional_open)
    ]
