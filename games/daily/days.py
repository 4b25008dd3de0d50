"""Each day's seed, which is drawn and committed to on the day before."""

from datetime import date, timedelta

from django.utils import timezone

from games.models import DailyDeal
from games.plumbing import database

DAY = timedelta(days=1)


def current() -> tuple[DailyDeal, DailyDeal]:
    """Today's and tomorrow's. Whichever process first misses one draws it, and the first to store it wins."""
    today = timezone.localdate()
    rows = DailyDeal.objects.filter(day__in=(today, today + DAY)).order_by("day")
    if len(found := list(rows)) < 2:
        with database.writing():
            DailyDeal.objects.bulk_create([DailyDeal(today), DailyDeal(today + DAY)], ignore_conflicts=True)
        found = list(rows.all())
    return found[0], found[1]


def find(text: str) -> DailyDeal | None:
    """By a date as in an address. No day after tomorrow has a seed yet."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    if day >= timezone.localdate():
        return next((deal for deal in current() if deal.day == day), None)
    return DailyDeal.objects.filter(day=day).first()
