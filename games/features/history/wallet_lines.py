"""A wallet's statement with one line for each hand. A page costs the same however long the statement is.

A hand's line stands where the hand was settled, and includes the wager that was held at its deal. Each line's
balance is the one before it plus its change, so the newest line has the wallet's balance.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ledger import statement
from ledger.models import Posting
from ledger.statement import Entry

TRANSFERS_A_PAGE = 50  # A hand has three or four.
# A page reads this many transfers beyond each of its edges, which is more than any bill has. A wager that
# stayed held for longer, as at a table that was set aside while its player played on, keeps its own line.
REACH = 50


@dataclass(frozen=True, slots=True)
class Line:
    entries: list[Entry]  # oldest first
    balance: int

    @property
    def last(self) -> Entry:
        return self.entries[-1]

    @property
    def change(self) -> int:
        return sum(entry.change for entry in self.entries)

    @property
    def hand_id(self) -> str:
        return self.last.reference

    @property
    def is_wager(self) -> bool:
        """The hand is in play, or was settled much later."""
        return self.last.kind == Posting.Kind.WAGER

    @property
    def lacks_wager(self) -> bool:
        return bool(self.hand_id) and self.entries[0].kind != Posting.Kind.WAGER


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]  # newest first
    older: int | None  # the `before` of the next page, if there is one
    newer: int | None  # the `after` of the previous page, if there is one


def page(account_id: int, *, before: int | None = None, after: int | None = None) -> Page:
    """`before` and `after` are ids of transfers. A line is on the page that has its last transfer."""
    own = statement.page(account_id, before=before, after=after, size=TRANSFERS_A_PAGE)
    later = statement.page(account_id, after=own.newer, size=REACH).entries if own.newer else []
    earlier = statement.page(account_id, before=own.older, size=REACH).entries if own.older else []
    ids = {entry.id for entry in own.entries}
    lines = _lines([*later, *own.entries, *earlier][::-1])
    return Page([line for line in lines if line.last.id in ids][::-1], own.older, own.newer)


def _lines(entries: list[Entry]) -> Iterator[Line]:
    """Both are oldest first."""
    ends = {entry.reference: index for index, entry in enumerate(entries)}
    waiting: dict[str, Entry] = {}  # by hand, the wagers whose line is still to come
    for _posting, group in groupby(enumerate(entries), key=lambda pair: pair[1].posting_id):
        indexes, posted = zip(*group, strict=True)
        last = posted[-1]
        if last.kind == Posting.Kind.WAGER and 0 < ends[last.reference] - indexes[-1] < REACH:
            waiting[last.reference] = last
            continue
        wager = [waiting.pop(last.reference)] if last.reference in waiting else []
        yield Line([*wager, *posted], last.balance - sum(held.change for held in waiting.values()))
