"""The account's settled hands, and any hand's record."""

from datetime import datetime
from typing import Any, Literal

from django.urls import reverse
from ninja import Query, Router
from pydantic import ConfigDict, Field

from games.api.access import Request
from games.api.shapes import USUAL_LIMIT, Limit, Named, Page, Shape, address_with, answers
from games.features.history import hand_access, played_hands, sharing
from games.models import Participant
from games.protocol.state import HouseRules

router = Router(tags=["hands"])


class Opponent(Named):
    seat: int
    level: str | None
    """Of one of the site's own bots."""


class PlayedHand(Shape):
    id: str
    number: int
    """1 for the account's first hand."""
    dealt_at: datetime
    seat: int
    stake: int
    scoring: str
    outcome: Literal["won", "lost", "voided"]
    net: int
    """In cards, or in points under another scoring than `cards`."""
    place: int | None
    chips: int
    balance: int | None
    """The wallet just afterwards."""
    opponents: list[Opponent]


class Hands(Page):
    items: list[PlayedHand]


class Before(Shape):
    limit: Limit = USUAL_LIMIT
    before: int | None = Field(None, ge=0, le=2**31 - 1)
    """Only hands with a lower `number`."""


class Fairness(Shape):
    commitment: str
    server_seed: str | None
    """Null for the daily deal until its day ends."""
    seeds: list[str]


class Record(Shape):
    """The hand record of docs/records.md, which `python -m games.rules` referees."""

    model_config = ConfigDict(extra="allow")

    id: str
    format: int
    opening: bool
    lead: int
    house_rules: HouseRules
    deal: list[str | None]
    actions: list[tuple[int, str]]
    names: list[str | None]
    programs: list[int] = []
    """The seats of bot accounts. Absent if there were none."""
    stake: int
    timed_out: list[int]
    voided: bool
    result: dict[str, Any] | None
    fairness: Fairness


class Shared(Shape):
    url: str
    """The hand's page."""


@router.get("/hands", response=answers(Hands), summary="Your settled hands, newest first")
def hands(request: Request, part: Query[Before]) -> dict[str, Any]:
    page = played_hands.page(played_hands.hands_of(request.auth), before=part.before, size=part.limit)
    following = address_with(request, "before", page.older) if page.older else None
    return {"items": [_played(row) for row in page.rows], "next": following}


def _played(row: played_hands.Row) -> dict[str, Any]:
    own, as_stored = row.player, ("number", "dealt_at", "seat", "stake", "scoring", "outcome", "place")
    told = {name: getattr(own, name) for name in (*as_stored, "chips", "balance")}
    return told | {"id": own.hand_id, "net": own.cards, "opponents": [*map(_opponent, row.opponents)]}


def _opponent(player: Participant) -> dict[str, Any]:
    is_bot = player.user is None or player.user.is_bot
    return {"name": player.name, "bot": is_bot, "seat": player.seat, "level": player.level}


@router.get(
    "/hands/{id}", response=answers(Record, 403, 404), summary="A finished hand's record", exclude_unset=True
)
def record(request: Request, id: str) -> dict[str, Any]:
    """Of any hand whose page opens for a player: public, shared, or from a sheet that you are on."""
    return hand_access.open_hand(id, request.auth).named_record()


@router.post("/hands/{id}/share", response=answers(Shared, 403, 404, 409), summary="Share a hand of yours")
def share(request: Request, id: str) -> Shared:
    """Its page then opens for anyone with the link. A club's hand cannot be shared."""
    hand = hand_access.open_hand(id, request.auth)
    sharing.set_shared(hand, request.auth.pk, True)
    return Shared(url=request.build_absolute_uri(reverse("hand", args=[hand.pk])))
