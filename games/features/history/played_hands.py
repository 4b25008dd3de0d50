"""One player's settled hands, filtered, a page at a time. The last page costs what the first does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import names
from accounts.models import User
from games.bots import LEVELS
from games.bots.characters import CHARACTERS
from games.features.history import outcomes
from games.features.ratings import rating_queries
from games.models import Outcome, Participant
from games.pages import memos
from games.pages.ranges import Between
from games.play.table import BOT_NAMES
from games.plumbing import chunks

PAGE_SIZE = 20
BATCH = 50
BOT_IN_VIETNAMESE = "may"  # "máy"
ANY_BOT = ("bot", BOT_IN_VIETNAMESE, "program")  # what pages call the site's bots and bot accounts
# Whether the player paid for it or was paid for it.
EVENTS = {
    "instant_win": Q(instant_win=True),
    "frozen": Q(frozen=True),
    "chop": Q(chops_made__gt=0) | Q(chops_suffered__gt=0),
    "rotten": Q(rotten=True),
    "three_of_spades": Q(three_of_spades=True),
}
# Reading their whole rows would cost as much as the rest of the page.
_OF_OPPONENTS = (
    *("hand", "seat", "bot", "frozen", "rotten"),
    *("user__username", "user__closed_at", "user__is_guest", "user__is_bot", "user__avatar"),
)


@dataclass(frozen=True, slots=True)
class Row:
    player: Participant
    opponents: list[Participant]

    @property
    def players(self) -> int:
        return len(self.opponents) + 1

    @property
    def outcome(self) -> str:
        return outcomes.of(self.player)

    @property
    def outcome_label(self) -> str:
        return str(outcomes.LABELS[self.outcome])

    @property
    def title(self) -> str:
        """The place, under a scoring that has places, and otherwise the outcome."""
        return memos.place_name(self.player.place, self.players) if self.player.place else self.outcome_label

    @property
    def events(self) -> list[str]:
        chop = bool(self.player.chops_made or self.player.chops_suffered)
        return [event for event in EVENTS if (chop if event == "chop" else getattr(self.player, event))]

    @property
    def tags(self) -> list[tuple[str, list[str]]]:
        """Each event with the opponents who paid the winning player for it, where the rows tell that."""
        own = self.player
        won = own.outcome == Outcome.WON
        # Under places, a rotten hand may pay somebody other than the winner.
        clear = {"frozen", "rotten"} if won and own.place is None else {"frozen"} if won else set()
        return [
            (event, [other.name for other in self.opponents if event in clear and getattr(other, event)])
            for event in self.events
        ]


class Line(NamedTuple):
    """A hand as history lists it."""

    row: Row
    rating_change: int | None


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Row]  # newest first
    older: int | None  # the `before` of the next page, if there is one
    newer: int | None  # the `after` of the previous page, if there is one


def opponents_called(text: str, user: User) -> Q | None:
    """Whom the user means, for `hands_of`. None if no player or bot has such a name.

    The whole name of somebody they have played means that player alone. Otherwise it is part of a name.
    """
    if (player := User.objects.by_name(text)) and not player.is_closed:
        whole = Q(user=player)
        if hands_of(user, opponent=whole).exists():
            return whole
    part = names.searchable(text)
    people = User.objects.search(text).filter(closed_at=None)
    stored = part.replace(f"({BOT_IN_VIETNAMESE})", "[bot]").replace(
        "(bot)", "[bot]"
    )  # from a name as pages show it
    seats = [seat for seat, name in enumerate(BOT_NAMES) if part and stored in names.searchable(name)]
    keys = [key for key, one in CHARACTERS.items() if part and stored in names.searchable(one.name)]
    if part.strip("()[]") in ANY_BOT:
        return Q(user__in=people) | Q(user=None) | Q(user__is_bot=True)
    found = Q(user__in=people) | Q(bot__in=LEVELS, seat__in=seats) | Q(bot__in=keys)
    return found if seats or keys or people.exists() else None


def hands_of(
    user: User,
    *,
    between: Between = None,
    opponent: Q | None = None,
    stake: int | None = None,
    scoring: str = "",
    outcome: str = "",
    event: str = "",
) -> QuerySet[Participant]:
    played = Participant.objects.filter(user=user, number__isnull=False)
    if between:
        played = played.filter(dealt_at__range=between)
    if opponent:
        others = Participant.objects.filter(opponent, hand=OuterRef("hand")).exclude(user=user)
        played = played.filter(Exists(others))
    if stake is not None:
        played = played.filter(stake=stake)
    if scoring:
        played = played.filter(scoring=scoring)
    if outcome:
        played = played.filter(outcomes.FILTERS[outcome])
    return played.filter(EVENTS[event]) if event else played


def page(
    played: QuerySet[Participant],
    *,
    before: int | None = None,
    after: int | None = None,
    size: int | None = None,
) -> Page:
    """The newest hands, or those next below the number `before`, or next above `after` (0: the oldest)."""
    size = size or PAGE_SIZE
    if after is not None:
        found = list(played.filter(number__gt=after).order_by("number")[: size + 1])
        shown, has_newer, has_older = found[:size][::-1], len(found) > size, after > 0
    else:
        older = played if before is None else played.filter(number__lt=before)
        found = list(older.order_by("-number")[: size + 1])
        shown, has_newer, has_older = found[:size], before is not None, len(found) > size
    if not shown:
        return Page([], None, None)
    return Page(rows(shown), shown[-1].number if has_older else None, shown[0].number if has_newer else None)


def lines(user: User, rows: list[Row]) -> list[Line]:
    changes = rating_queries.changes_of(user.pk, [row.player.hand_id for row in rows])
    return [Line(row, changes.get(row.player.hand_id)) for row in rows]


def batches(played: QuerySet[Participant]) -> Iterator[list[Participant]]:
    """Every hand, oldest first."""
    return chunks.in_order(played, "number", BATCH)


def rows(players: list[Participant]) -> list[Row]:
    by_hand: dict[str, list[Participant]] = defaultdict(list)
    everyone = Participant.objects.filter(hand__in=[player.hand_id for player in players])
    others = everyone.exclude(pk__in=[player.pk for player in players])
    for other in others.select_related("user").only(*_OF_OPPONENTS).order_by("seat"):
        by_hand[other.hand_id].append(other)
    return [Row(own, by_hand[own.hand_id]) for own in players]
