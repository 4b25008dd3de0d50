"""A player's hands and statement, oldest first, read a batch at a time.

What grows with every hand can be read for a range of days, so that any amount can be downloaded in parts.
"""

import json
from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from games import rules
from games.features.history import hand_access, played_hands
from games.models import Hand
from games.pages import memos
from games.pages.house_rules import scoring_option
from games.pages.ranges import Between
from games.pages.spreadsheets import time_heading
from games.templatetags.formats import with_mark
from ledger import accounts, statement


def history_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    yield (
        *(time_heading(), _("Hand"), _("Opponents"), _("Stake"), _("Outcome")),
        *(_("Net cards"), _("Chips"), _("Balance"), _("Events"), _("Scoring"), _("Place")),
    )
    for batch in played_hands.batches(played_hands.hands_of(user, between=between)):
        for row in played_hands.rows(batch):
            own = row.player
            opponents = ", ".join(with_mark(other.name, other.user) for other in row.opponents)
            yield (
                *(own.dealt_at, own.hand_id, opponents),
                *(own.stake, row.outcome_label, own.cards, own.chips, own.balance),
                ", ".join([*_scoring_words(row), *map(memos.describe, row.events)]),
                *(str(scoring_option(own.scoring).label), own.place),
            )


def _scoring_words(row: played_hands.Row) -> Iterator[str]:
    """Release 2.0 documents these among the events, so they stay there beside their own columns."""
    own = row.player
    if own.scoring != rules.DEFAULT.scoring:
        yield str(scoring_option(own.scoring).label)
    if own.place:
        yield memos.place_name(own.place, row.players)


def statement_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    yield time_heading(), _("Kind"), _("What for"), _("Reason"), _("Hand"), _("Chips"), _("Balance")
    for entry in statement.all_entries(accounts.wallet_id(user.pk), between=between):
        yield (
            *(entry.created_at, entry.kind_label, memos.describe(entry.memo), entry.reason),
            *(entry.reference, entry.change, entry.balance),
        )


def records(user: User, between: Between = None) -> Iterator[bytes]:
    """Hand records, one a line."""
    for batch in played_hands.batches(played_hands.hands_of(user, between=between)):
        ids = [own.hand_id for own in batch]
        hands = hand_access.allowed(Hand.objects.with_players().filter(pk__in=ids), user)
        yield from (_line(hands[hand_id]) for hand_id in ids if hand_id in hands)


def _line(hand: Hand) -> bytes:
    record = hand.named_record()
    # Prefetched players point back at their hand, so only a full collection would free a batch.
    hand.refresh_from_db(fields=["players"])  # This only drops them, with no query.
    return f"{json.dumps(record, ensure_ascii=False)}\n".encode()
