"""Deleting what would otherwise only grow. docs/operating.md has the schedule."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, ForeignObjectRel, OuterRef
from django.utils import timezone

from games.friends import invitations
from games.models import ChatMessage, Phase, Seat, Table
from games.plumbing import batches

UNUSED_TABLE_DAYS = 30


def run() -> dict[str, int]:
    """Returns how many of each went."""
    return {
        "sessions": batches.delete(Session.objects.filter(expire_date__lt=timezone.now())),
        "invitations": invitations.clear_old(),
        "chat messages": _old_chat(),
        "unused tables": _unused_tables(),
    }


def _old_chat() -> int:
    since = timezone.now() - timedelta(days=ChatMessage.KEPT_DAYS)
    old = ChatMessage.objects.filter(created_at__lt=since, reports=None)
    return sum(
        batches.delete_now(old.filter(pk__in=set(keys) - _around_reports(keys)))
        for keys in batches.keys_of(old)
    )


def _around_reports(keys: list[int]) -> set[int]:
    """The lines that a moderator is shown with each report, at the tables of these messages."""
    tables = ChatMessage.objects.filter(pk__in=keys).values("table")
    reported = ChatMessage.objects.filter(table__in=tables, reports__isnull=False).distinct()
    return {line.pk for message in reported for line in message.conversation()}


def _unused_tables() -> int:
    """Closed, and named by nothing: no hand, sheet, chat, event or entry in the staff's log."""
    since = timezone.now() - timedelta(days=UNUSED_TABLE_DAYS)
    tables = Table.objects.filter(phase=Phase.CLOSED, closed_at__lt=since, hand=None)
    for link in Table._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model is not Seat:
            naming = link.field.model._default_manager.filter(**{link.field.name: OuterRef("pk")})
            tables = tables.exclude(Exists(naming))
    return batches.delete(tables)
