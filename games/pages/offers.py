"""The one thing that the lobby suggests to a player. Features declare what they can offer in the registry."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from django.http import HttpRequest

from accounts.models import User
from games import registry


class Rank(IntEnum):
    """The first that has something for the player wins. People who wait come before playing alone."""

    RELIEF = auto()  # A seated player needs it too, and then has the banner that leads back to their table.
    OWN_TABLE = auto()
    OWN_EVENT = auto()
    CLUB_TABLE = auto()
    PROGRAMS_TOKEN = auto()
    FIRST_LESSON = auto()
    SITES_EVENT = auto()
    DAILY_DEAL = auto()
    RUNG = auto()


class Offer(NamedTuple):
    kind: str  # for the page's styles and scripts
    title: str
    line: str
    url: str
    action: str  # the words on its button
    art: str = ""  # a picture from site/parts/art.html
    faces: Sequence[str] = ()  # drawings from board/faces.svg, in place of that picture
    posts: bool = False  # A tap sends a form to `url`, and does not open it.


FindOffer = Callable[[HttpRequest, User], Offer | None]


def choose(request: HttpRequest, user: User) -> Offer | None:
    """Those that rank below the winner are not asked, and so cost no query."""
    finders = {rank: find for feature in registry.features() for rank, find in feature.offers.items()}
    return next(filter(None, (finders[rank](request, user) for rank in sorted(finders))), None)
