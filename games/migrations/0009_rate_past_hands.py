"""Marks which of the stored hands count for ratings, and who left them.

It imports none of the site's code, which may change. `games.ratings.upgrade` does the sums afterwards.
"""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import F, Q

BATCH = 500


def mark_rated(apps: Any, schema_editor: Any) -> None:
    unregistered = apps.get_model("games", "Participant").objects.filter(
        Q(user=None) | Q(user__is_guest=True)
    )
    hands = apps.get_model("games", "Hand").objects.filter(
        private=False, house_rules={}, table__roster__isnull=True
    )
    hands.exclude(pk__in=unregistered.values("hand")).update(rated=True)


def find_leavers(apps: Any, schema_editor: Any) -> None:
    """A leaver's last two turns, or only turn, timed out: those have no command's id."""
    hands = apps.get_model("games", "Hand").objects.filter(result__isnull=False)
    hands.update(leavers=[])
    ids = list(hands.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        for hand in hands.filter(pk__in=ids[start : start + BATCH]):
            try:
                turns = {seat: [row[2] for row in hand.log if row[0] == seat] for seat, _, _ in hand.log}
                left = sorted(seat for seat, own in turns.items() if set(own[-2:]) == {None})
                payments = [(p["from"], p["to"], int(p["cards"])) for p in hand.result["payments"]]
            except (LookupError, TypeError, ValueError):  # The audit reports a damaged hand.
                continue
            if left:
                hands.filter(pk=hand.pk).update(leavers=left)
            if left and hand.settled_at:
                count_leavers(apps, hand, left, payments)


def count_leavers(apps: Any, hand: Any, left: list[int], payments: list[tuple[int, int, int]]) -> None:
    players = list(hand.players.all())
    day = hand.finished_at.astimezone(ZoneInfo("Asia/Ho_Chi_Minh")).date()
    monday = (day - timedelta(days=day.weekday())).isoformat()
    scopes = ["every", "ranked", monday] if hand.ranked else ["every"]
    for player in players:
        player.left_hand = player.seat in left
        player.from_leavers = sum(
            chips_paid(other, player.seat, payments, hand.stake) for other in players if other.seat in left
        )
        player.save(update_fields=["left_hand", "from_leavers"])
        standings = apps.get_model("games", "Standing").objects.filter(user=player.user_id, scope__in=scopes)
        standings.update(from_leavers=F("from_leavers") + player.from_leavers)


def chips_paid(leaver: Any, seat: int, payments: list[tuple[int, int, int]], stake: int) -> int:
    """A leaver who ran short paid everyone the same share."""
    paid = [(payee, cards) for payer, payee, cards in payments if payer == leaver.seat]
    paid += [(payer, -cards) for payer, payee, cards in payments if payee == leaver.seat]
    due = max(0, stake * sum(cards for other, cards in paid if other == seat))
    owed = stake * sum(cards for _, cards in paid)
    return int(due * -leaver.chips // owed) if owed > 0 else due


class Migration(migrations.Migration):
    dependencies = [("games", "0008_ratings"), ("accounts", "0006_off_boards")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (mark_rated, find_leavers)
    ]
