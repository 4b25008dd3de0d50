"""Checking each try at a daily deal against its day's seed and its hands."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from django.db.models import Max

from games.features.daily import streaks
from games.features.daily.models import DailyTry, Unranked
from games.models import Hand
from games.play import series
from games.plumbing import auditing, site_time


def problems() -> Iterator[str]:
    return auditing.in_batches(DailyTry.objects.all(), 50, _problems_of)


def _problems_of(ids: list[int]) -> Iterator[str]:
    """To be read at one moment. No message names a seed or a card."""
    chosen = DailyTry.objects.filter(pk__in=ids).order_by("pk").select_related("deal", "table")
    tries = list(chosen.prefetch_related("deal__replaced"))
    played = defaultdict(list)
    for hand in Hand.objects.filter(table__in=[own.table_id for own in tries], sheet__isnull=False):
        played[hand.table_id].append(hand)
    users, cut_short = {own.user_id for own in tries}, streaks.days_cut_short()
    days_before = cut_short | {streaks.day_before(own.deal_id, {}, cut_short) for own in tries}
    before = DailyTry.objects.filter(user__in=users, deal__in=days_before).values_list("user", "deal")
    earlier: dict[int, dict[date, int]] = defaultdict(dict)
    for user_id, day, streak in before.annotate(Max("streak")).order_by():
        earlier[user_id][day] = streak
    for own in tries:
        hands = sorted(played[own.table_id], key=lambda hand: hand.seeds)  # They hold the deal's number.
        by_day = earlier[own.user_id]
        found = _problems(own, hands, by_day.get(streaks.day_before(own.deal_id, by_day, cut_short), 0))
        yield from (f"Daily deal {own.deal_id}, player {own.user_id}: {text}" for text in found)


def _problems(own: DailyTry, hands: list[Hand], streak_before: int) -> Iterator[str]:
    deal, day = own.deal, own.deal_id
    seeds = {old.draw: old.server_seed for old in deal.replaced.all()} | {deal.draw: deal.server_seed}
    if (seed := seeds.get(own.draw)) is None:
        yield f"the day has no seed number {own.draw}."
        return
    for number, hand in enumerate(hands, 1):
        if (hand.day, hand.server_seed, tuple(hand.seeds)) != (
            day,
            seed,
            series.seeds_of(seed, str(day), number),
        ):
            yield f"hand {hand.pk} is not the day's deal {number}."
    if own.table.series and own.table.series.get("ranked", True) == bool(own.unranked):
        yield "it and its table differ on whether it is ranked."
    if own.unranked in (Unranked.PAST, Unranked.SHOWN) and own.draw == deal.draw and not deal.shown:
        yield "its seed was shown, but is down as secret."
    nets = [hand.result["net"][series.PLAYER_SEAT] if hand.result else 0 for hand in hands]
    finished_at = hands[-1].finished_at if len(hands) == series.DEALS else None
    # The table keeps the end of its day, since the site's time zone may have changed.
    end_today = site_time.end_of(day).timestamp()
    ends_at = (own.table.series or {}).get("ends_at", end_today)
    if abs(ends_at - end_today) > site_time.MOST_DAYS_APART * site_time.DAY.total_seconds():
        yield "its table has another day's end."
    counts = finished_at and finished_at.timestamp() < ends_at and not own.unranked
    should = {
        "hands": [hand.pk for hand in hands],
        "nets": nets,
        "net": sum(nets),
        "finished_at": finished_at,
        "streak": streak_before + 1 if counts else 0,
    }
    for name, value in should.items():
        if getattr(own, name) != value:
            yield f"it has {name} {getattr(own, name)}, but the hands give {value}."
