"""Deleting what would otherwise only grow. docs/operating.md has the schedule."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, ForeignObjectRel, OuterRef
from django.utils import timezone

from games import registry
from games.models import Phase, Seat, Table
from games.plumbing import chunks

UNUSED_TABLE_DAYS = 30


def run() -> dict[str, int]:
    """Returns how many of each went."""
    gone = {"sessions": chunks.delete(Session.objects.filter(expire_date__lt=timezone.now()))}
    for feature in registry.features():
        gone |= {kind: prune() for kind, prune in feature.pruning.items()}
    return gone | {"unused tables": _unused_tables()}  # last, as the rows that named them may just have gone


def _unused_tables() -> int:
    """Closed, and named by nothing: no hand, sheet, chat, event or entry in the staff's log."""
    since = timezone.now() - timedelta(days=UNUSED_TABLE_DAYS)
    tables = Table.objects.filter(phase=Phase.CLOSED, closed_at__lt=since, hand=None)
    for link in Table._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model is not Seat:
            naming = link.field.model._default_manager.filter(**{link.field.name: OuterRef("pk")})
            tables = tables.exclude(Exists(naming))
    return chunks.delete(tables)
