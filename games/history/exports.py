"""A player's own data, oldest first, read a batch at a time.

What grows with every hand can be read for a range of days, so that any amount can be downloaded in parts.
"""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from games.events import reading as events
from games.friends import own_data as friends
from games.friends import presence
from games.history import access, memos, played
from games.models import DailyTry, Hand, PuzzleAttempt, RatingChange, Review
from games.pages.house_rules import scoring_option
from games.play import rating
from games.sheets import reading as sheets
from ledger import accounts, statement

REVIEW_BATCH = 200
RATING_BATCH = 2000

Between = tuple[datetime, datetime] | None


def account_rows(user: User) -> Iterator[tuple[object, ...]]:
    yield _("Username"), _("E-mail address"), _("Avatar"), capfirst(_("joined"))
    yield user.marked_name, user.email, user.avatar_name, user.date_joined


def token_rows(user: User) -> Iterator[tuple[object, ...]]:
    yield _("Time (Vietnam)"), _("Name of the token"), _("Last used")
    for token in list(user.tokens.order_by("pk")):
        yield token.made_at, token.name, token.used_at


def history_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    yield (
        *(_("Time (Vietnam)"), _("Hand"), _("Opponents"), _("Stake"), _("Outcome")),
        *(_("Net cards"), _("Chips"), _("Balance"), _("Events")),
    )
    for batch in played.batches(played.hands_of(user, between=between)):
        for row in played.rows(batch):
            own = row.player
            yield (
                *(own.dealt_at, own.hand_id, ", ".join(other.marked_name for other in row.opponents)),
                *(own.stake, row.outcome_label, own.cards, own.chips, own.balance),
                ", ".join([*_scoring_words(row), *map(memos.describe, row.events)]),
            )


def _scoring_words(row: played.Row) -> Iterator[str]:
    """Among the events, since programs rely on the columns."""
    own = row.player
    if badge := scoring_option(own.scoring).badge:
        yield str(badge)
    if own.place:
        yield memos.place_name(own.place, row.players)


def sheet_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    yield (
        _("Time (Vietnam)"),
        _("Score sheet"),
        _("Scoring"),
        _("Place"),
        _("Player"),
        _("Hands played"),
        _("Net"),
    )
    for sheet in sheets.oldest_first(user.pk, between):
        head = sheet.started_at, sheet.pk, str(scoring_option(sheet.scoring).label)
        yield from (
            (*head, place, total.marked_name, total.hands, total.net)
            for place, total in sheets.ranking(sheet)
        )


def event_rows(user: User) -> Iterator[tuple[object, ...]]:
    players = pgettext("how many", "Players")
    yield _("Time (Vietnam)"), _("Name of the event"), _("Event code"), _("Place"), players, _("Net")
    columns = ("event__finished_at", "event__name", "event__code", "place", "people", "net")
    yield from events.finished_of(user.pk).reverse().values_list(*columns)


def daily_rows(user: User) -> Iterator[tuple[object, ...]]:
    """One row for each deal that was played."""
    deal, hand = pgettext("daily", "Deal"), pgettext("its id", "Hand")
    yield capfirst(_("day")), deal, hand, _("Net cards"), _("Days in a row")
    for own in list(DailyTry.objects.filter(user=user).order_by("deal", "draw")):
        for number, (hand_id, net) in enumerate(zip(own.hands, own.nets, strict=True), 1):
            yield own.deal_id, number, hand_id, net, own.streak


def friend_rows(user: User) -> Iterator[tuple[object, ...]]:
    yield _("Time (Vietnam)"), _("Kind"), _("Player")
    yield from sorted(friends.entries(user))
    if presence.is_hidden(user.pk):
        yield "", _("Hides being online"), user.name


def puzzle_rows(user: User) -> Iterator[tuple[object, ...]]:
    yield _("Time (Vietnam)"), _("Puzzle"), _("Solved"), _("At the first try")
    for attempt in list(PuzzleAttempt.objects.filter(user=user).order_by("tried_at", "pk")):
        yield attempt.tried_at, attempt.puzzle, attempt.solved_at, int(attempt.first_try)


def review_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    """One row for each decision. Moves are numbered from 1, as in the replay."""
    yield (
        *(_("Time (Vietnam)"), _("Hand"), _("Scoring"), _("Worth of the deal"), _("Move number")),
        *(_("You played"), _("Best move"), _("Cost"), _("Standard error"), _("Mistake")),
    )
    reviews = Review.objects.done().filter(user=user)
    if between:
        reviews = reviews.filter(player__dealt_at__range=between)
    columns = ("player__dealt_at", "player__hand", "player__scoring", "line")
    for dealt_at, hand_id, scoring, line in _in_order(reviews, "player", columns, REVIEW_BATCH):
        head = dealt_at, hand_id, str(scoring_option(scoring).label), line["deal"]["worth"]
        for made in line["decisions"]:
            verdict = made["loss"], made["error"], int(made["mistake"])
            yield *head, made["step"] + 1, made["played"], made["best"], *verdict


def rating_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    yield _("Time (Vietnam)"), _("Hand"), _("Change in rating"), _("Rating")
    changes, columns = RatingChange.objects.filter(user=user), ("hand__dealt_at", "hand", "before", "after")
    if between:
        changes = changes.filter(hand__dealt_at__range=between)
    for dealt_at, hand_id, before, after in _in_order(changes, "number", columns, RATING_BATCH):
        yield dealt_at, hand_id, rating.shown_change(before, after), rating.shown(after)


def _in_order(rows: QuerySet[Any], key: str, columns: tuple[str, ...], size: int) -> Iterator[Any]:
    """The rows' columns, read `size` at a time by `key`, which is a unique number from 1."""
    values, last = rows.order_by(key).values_list(key, *columns), 0
    while batch := list(values.filter(**{f"{key}__gt": last})[:size]):
        last = batch[-1][0]
        yield from (row[1:] for row in batch)


def statement_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    yield _("Time (Vietnam)"), _("Kind"), _("What for"), _("Reason"), _("Hand"), _("Chips"), _("Balance")
    for entry in statement.all_entries(accounts.wallet_id(user.pk), between=between):
        yield (
            *(entry.created_at, entry.kind_label, memos.describe(entry.memo), entry.reason),
            *(entry.reference, entry.change, entry.balance),
        )


def records(user: User, between: Between = None) -> Iterator[bytes]:
    """Hand records, one a line."""
    for batch in played.batches(played.hands_of(user, between=between)):
        hands = Hand.objects.finished().with_seal().with_players().in_bulk([own.hand_id for own in batch])
        in_order = (hands[own.hand_id] for own in batch)
        yield from (_line(hand) for hand in in_order if not access.is_withheld(hand, user))


def _line(hand: Hand) -> bytes:
    record = hand.named_record()
    # Prefetched players point back at their hand, so only a full collection would free a batch.
    hand._prefetched_objects_cache.clear()  # type: ignore[attr-defined]
    return f"{json.dumps(record, ensure_ascii=False)}\n".encode()
