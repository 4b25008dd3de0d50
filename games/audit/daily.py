"""Checking each try at a daily deal against its day's seed and its hands."""

from collections import defaultdict
from collections.abc import Iterator

from games.daily.days import DAY
from games.models import DailyTry, Hand
from games.models.daily import end_of
from games.play import series


def problems(ids: list[int]) -> Iterator[str]:
    """To be read at one moment. No message names a seed or a card."""
    tries = list(DailyTry.objects.filter(pk__in=ids).select_related("deal"))
    played = defaultdict(list)
    for hand in Hand.objects.filter(table__in=[own.table_id for own in tries], sheet__isnull=False):
        played[hand.table_id].append(hand)
    users, days_before = {own.user_id for own in tries}, {own.deal_id - DAY for own in tries}
    before = DailyTry.objects.filter(user__in=users, deal__in=days_before)
    streaks = {
        (user, day + DAY): streak for user, day, streak in before.values_list("user", "deal", "streak")
    }
    for own in tries:
        hands = sorted(played[own.table_id], key=lambda hand: hand.seeds)  # They hold the deal's number.
        found = _problems(own, hands, streaks.get((own.user_id, own.deal_id), 0))
        yield from (f"Daily deal {own.deal_id}, player {own.user_id}: {text}" for text in found)


def _problems(own: DailyTry, hands: list[Hand], streak_before: int) -> Iterator[str]:
    seed, day = own.deal.server_seed, own.deal_id
    for number, hand in enumerate(hands, 1):
        if (hand.day, hand.server_seed, tuple(hand.seeds)) != (
            day,
            seed,
            series.seeds_of(seed, str(day), number),
        ):
            yield f"hand {hand.pk} is not the day's deal {number}."
    nets = [hand.result["net"][series.PLAYER_SEAT] if hand.result else 0 for hand in hands]
    finished_at = hands[-1].finished_at if len(hands) == series.DEALS else None
    should = {
        "hands": [hand.pk for hand in hands],
        "nets": nets,
        "net": sum(nets),
        "finished_at": finished_at,
        "streak": streak_before + 1 if finished_at and finished_at < end_of(day) else 0,
    }
    for name, value in should.items():
        if getattr(own, name) != value:
            yield f"it has {name} {getattr(own, name)}, but the hands give {value}."
