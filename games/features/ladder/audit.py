"""Checking each match against its table and its score sheet. The sheets' own audit adds up the hands."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from games.features.ladder.models import LadderMatch
from games.models import SheetTotal
from games.plumbing import auditing

BATCH = 500


def problems() -> Iterator[str]:
    return auditing.in_batches(LadderMatch.objects.all(), BATCH, _problems_of)


def _problems_of(ids: list[int]) -> Iterator[str]:
    won_below = LadderMatch.objects.filter(user=OuterRef("user"), rung=OuterRef("rung") - 1, place=1)
    chosen = LadderMatch.objects.filter(pk__in=ids).order_by("pk").annotate(was_open=Exists(won_below))
    matches = list(chosen.select_related("table"))
    totals = defaultdict(list)
    for total in SheetTotal.objects.filter(sheet__in=[match.table.sheet_id for match in matches]):
        totals[total.sheet_id].append(total)
    for match in matches:
        found = list(_problems(match, totals[match.table.sheet_id or ""]))
        if match.rung > 1 and not match.was_open:
            found.append("the rung below it was never won.")
        yield from (f"Ladder match at table {match.table.code}: {text}" for text in found)


def _problems(match: LadderMatch, totals: list[SheetTotal]) -> Iterator[str]:
    if match.table.ladder != {"rung": match.rung, "player": match.user_id}:
        yield "its table is another player's, or another rung's."
    own = next((total for total in totals if total.user_id == match.user_id), None)
    hands, net = (own.hands, own.net) if own else (0, 0)
    is_over = hands == match.table.sheet_target
    place = 1 + sum(total.net > net for total in totals) if is_over else None
    for name, value in {"hands": hands, "net": net, "place": place}.items():
        if getattr(match, name) != value:
            yield f"it has {name} {getattr(match, name)}, but the sheet gives {value}."
