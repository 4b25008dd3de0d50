"""The site's features, and what each of them can add to it.

A feature is a folder in `games/features`. These of its modules are found by their names:

- `models`, `urls`, `tasks` and `api`;
- `admin`, which registers its pages, actions and facts about a player with the back office;
- `templatetags`, which a template loads by the feature's name;
- `metrics`, whose `collect()` yields Prometheus metrics;
- `upgrade`, whose `is_due()` makes `serve` run `migrate` again, to finish work that follows a migration.

If it adds anything else, its `feature.py` declares that in a `FEATURE`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # This module is read before the models are loaded.
    from django.db.models import Model, QuerySet
    from django.http import HttpRequest
    from django_stubs_ext import StrOrPromise

    from accounts.models import User
    from games.live.topics import Topic
    from games.pages.offers import FindOffer, Rank
    from games.protocol.commands import Command
    from games.protocol.frames import Frame
    from games.store.writer import ShownSubscriber, Subscriber

# Routes are tried, subscribers run, and a player's downloads are listed, in this order.
NAMES = (
    "history",
    "stats",
    "ratings",
    "sheets",
    "lobby",
    "table",
    "chat",
    "events",
    "friends",
    "clubs",
    "community",
    "daily",
    "ladder",
    "milestones",
    "practice",
    "reviews",
    "coach",
    "bot_accounts",
    "my_data",
    "help",
    "me",
)
PACKAGES = tuple(f"games.features.{name}" for name in NAMES)

CommandHandler = Callable[[str, int, Any], None]


@dataclass(frozen=True)
class Download:
    """A table of a player's own data, served at /my-data/<name>.csv and .xlsx."""

    name: str
    title: "StrOrPromise"
    hint: "StrOrPromise"
    rows: Callable[..., Iterator[tuple[object, ...]]]  # It is given the user, and yields the header first.
    by_days: bool = False  # It grows with every hand, so `rows` is also given a range of times or None.
    for_guests: bool = True


@dataclass(frozen=True)
class ViewerFlag:
    """Something that most pages ask about their player, answered in the one query of `games.pages.viewer`."""

    sql: str  # It finds a row if the flag is true. `{user}` stands for the player's id.


@dataclass(frozen=True)
class Feature:
    # These run inside the table's transaction. An ordinary move is stored in a batch, so the subscribers of
    # `MoveMade` and `TurnBegan` may only queue work on commit.
    subscribers: Sequence["Subscriber"] = ()
    # These run first. Each stores something that the table shows, and returns the table with it.
    shown_subscribers: Sequence["ShownSubscriber"] = ()

    schedule: Mapping[str, float] = field(default_factory=dict)  # the seconds between runs, by task name
    each_second: Sequence[Callable[[], None]] = ()  # Quick looks, which follow the clock's sweep.
    pruning: Mapping[str, Callable[[], int]] = field(default_factory=dict)  # Each says how many rows went.

    # Each replaces secrets of its own, which may have been shown after the restored backup was taken.
    after_restore: Sequence[Callable[[], None]] = ()

    audits: Sequence[Callable[[], Iterable[str]]] = ()
    # Each is given a settled hand, its players, its result and the chips that the rules give each seat.
    hand_audits: Sequence[Callable[..., Iterable[str]]] = ()

    viewer_flags: Sequence[ViewerFlag] = ()
    page_context: Sequence[Callable[["HttpRequest"], dict[str, object]]] = ()
    offers: Mapping["Rank", "FindOffer"] = field(default_factory=dict)  # what the lobby may suggest next

    topics: Sequence[type["Topic"]] = ()  # what it tells a signed-in page's socket
    # A table's socket gives each of these the table's code and the user's id, and a handler also the command.
    arrival_frames: Sequence[Callable[[str, int], Iterable["Frame"]]] = ()
    commands: Mapping[type["Command"], CommandHandler] = field(default_factory=dict)

    downloads: Sequence[Download] = ()
    # Every model that refers to a user is in one of these two. Closing an account deletes its rows of
    # `erased`, and leaves those of `kept`, which then show no name.
    erased: Sequence[type["Model"]] = ()
    kept: Sequence[type["Model"]] = ()
    on_ban: Sequence[Callable[["User"], None]] = ()  # inside the transaction that bans them
    on_closing: Sequence[Callable[["User"], None]] = ()
    # A guest who has a row in one of these has played, and so keeps their name for as long as a sign-in.
    proofs_of_play: Sequence["QuerySet[Any]"] = ()
    # An unseen guest's account stays open while one of these is true of its id.
    awaits_player: Sequence[Callable[[int], bool]] = ()
    # Each is given a user's id and a code. If the code is their own, the bound on guessing lets them through.
    is_own_code: Sequence[Callable[[int, str], bool]] = ()


def module_paths(name: str) -> dict[str, str]:
    """The dotted path of the module of this name, by each feature that has one. It imports none of them."""
    paths = {feature: f"{package}.{name}" for feature, package in zip(NAMES, PACKAGES, strict=True)}
    return {feature: path for feature, path in paths.items() if find_spec(path)}


def modules(name: str) -> list[ModuleType]:
    return [import_module(path) for path in module_paths(name).values()]


@cache
def features() -> tuple[Feature, ...]:
    return tuple(module.FEATURE for module in modules("feature"))
