from typing import Any

from django.db import migrations
from django.db.models import F, Q

from games.models.standings import week_of
from games.play import leavers
from games.ratings import recounting


def mark_rated(apps: Any, schema_editor: Any) -> None:
    unregistered = apps.get_model("games", "Participant").objects.filter(
        Q(user=None) | Q(user__is_guest=True)
    )
    hands = apps.get_model("games", "Hand").objects.filter(
        private=False, house_rules={}, table__roster__isnull=True
    )
    hands.exclude(pk__in=unregistered.values("hand")).update(rated=True)


def find_leavers(apps: Any, schema_editor: Any) -> None:
    hands = apps.get_model("games", "Hand").objects.filter(result__isnull=False)
    hands.update(leavers=[])
    for batch in recounting.batches(list(hands.values_list("pk", flat=True))):
        for hand in hands.filter(pk__in=batch):
            try:
                left, payments = sorted(leavers.in_log(hand.log)), recounting.payments_in(hand.result)
            except (LookupError, TypeError, ValueError):  # The audit reports a damaged hand.
                continue
            if left:
                hands.filter(pk=hand.pk).update(leavers=left)
            if left and hand.settled_at:
                count_leavers(apps, hand, left, payments)


def count_leavers(apps: Any, hand: Any, left: list[int], payments: list[Any]) -> None:
    players, chips = list(hand.players.all()), [0] * len(hand.deal)
    for player in players:
        chips[player.seat] = player.chips
    scopes = ["every", "ranked", week_of(hand.finished_at)] if hand.ranked else ["every"]
    for player in players:
        player.left_hand = player.seat in left
        player.from_leavers = leavers.chips_won_from(left, player.seat, payments, hand.stake, chips)
        player.save(update_fields=["left_hand", "from_leavers"])
        standings = apps.get_model("games", "Standing").objects.filter(user=player.user_id, scope__in=scopes)
        standings.update(from_leavers=F("from_leavers") + player.from_leavers)


def rate(apps: Any, schema_editor: Any) -> None:
    recounting.rebuild(apps)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_ratings"), ("accounts", "0006_off_boards")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (mark_rated, find_leavers, rate)
    ]
