"""The ledger as a table: one row a transfer, oldest first, read a batch at a time."""

from collections.abc import Iterator

from django import forms
from django.utils import timezone

from accounts import names
from games.pages.ranges import Between, DaysForm
from games.pages.spreadsheets import WRITERS
from ledger.models import Transfer

BATCH = 2000
COLUMNS = {
    "transfer": "pk",
    "time": "posting__created_at",
    "posting": "posting_id",
    "kind": "posting__kind",
    "from_account": "source_id",
    "from_kind": "source__kind",
    "from_player": "source__owner__username",
    "to_account": "target_id",
    "to_kind": "target__kind",
    "to_player": "target__owner__username",
    "amount": "amount",
    "from_balance": "source_balance",
    "to_balance": "target_balance",
    "memo": "memo",
    "hand": "posting__reference",
    "reverses": "posting__reverses_id",
    "actor": "posting__actor__username",
    "reason": "posting__reason",
}
IS_BOT = {"from_player": "source__owner__is_bot", "to_player": "target__owner__is_bot"}


class ExportForm(DaysForm):
    format = forms.ChoiceField(
        choices=[(kind, kind) for kind in WRITERS], required=False, widget=forms.HiddenInput
    )


def rows(between: Between, kind: str) -> Iterator[tuple[object, ...]]:
    yield tuple(COLUMNS)
    zone = timezone.get_default_timezone()
    transfers = Transfer.objects.order_by("pk")
    if between:
        transfers = transfers.filter(posting__created_at__range=between)
    after = 0
    while batch := list(transfers.filter(pk__gt=after).values(*COLUMNS.values(), *IS_BOT.values())[:BATCH]):
        for found in batch:
            row = {column: found[field] for column, field in COLUMNS.items()}
            if kind == "csv":  # Programs read it, so its times say their offset.
                row["time"] = row["time"].astimezone(zone).isoformat(" ", "seconds")
            for column, field in IS_BOT.items():
                row[column] = names.marked(row[column], found[field])
            yield tuple(row.values())
        after = batch[-1]["pk"]
