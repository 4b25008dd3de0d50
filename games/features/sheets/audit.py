"""Adding up each score sheet's hands again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Count, F, Sum

from games.models import Participant, Sheet, SheetTotal
from games.plumbing import auditing

BATCH = 500


def problems() -> Iterator[str]:
    return auditing.in_batches(Sheet.objects.all(), BATCH, _problems_of)


def _problems_of(sheet_ids: Sequence[str]) -> Iterator[str]:
    expected: dict[auditing.Key, Counter[str]] = defaultdict(Counter)
    played = Participant.objects.filter(hand__sheet__in=sheet_ids).values_list("hand__sheet", "user", "seat")
    for sheet_id, user_id, seat, net, hands in played.annotate(Sum("cards"), Count("pk")).order_by():
        expected[sheet_id, _whose(user_id, seat)].update(net=net or 0, hands=hands)
    rows = SheetTotal.objects.filter(sheet__in=sheet_ids)
    stored = [(row.sheet_id, _whose(row.user_id, row.bot_seat), row.net, row.hands) for row in rows]
    yield from auditing.differences("Sheet {}, {}", ("net", "hands"), stored, expected)
    miscounted = Sheet.objects.filter(pk__in=sheet_ids).annotate(found=Count("hands"))
    for sheet in miscounted.exclude(hand_count=F("found")).order_by("pk"):
        yield f"Sheet {sheet.pk} counts {sheet.hand_count} hands, but has {sheet.found}."


def _whose(user_id: int | None, seat: int | None) -> str:
    return f"player {user_id}" if user_id else f"the bot in seat {seat}"
