from datetime import timedelta

from django.utils import timezone

from games.features.chat.models import ChatMessage
from games.plumbing import chunks


def delete_old() -> int:
    since = timezone.now() - timedelta(days=ChatMessage.KEPT_DAYS)
    old = ChatMessage.objects.filter(created_at__lt=since, reports=None)
    return sum(
        chunks.delete_now(old.filter(pk__in=set(keys) - _around_reports(keys)))
        for keys in chunks.keys_of(old)
    )


def _around_reports(keys: list[int]) -> set[int]:
    """The lines that a moderator is shown with each report, at the tables of these messages."""
    tables = ChatMessage.objects.filter(pk__in=keys).values("table")
    reported = ChatMessage.objects.filter(table__in=tables, reports__isnull=False).distinct()
    return {line.pk for message in reported for line in message.conversation()}
