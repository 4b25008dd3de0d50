"""The frames that the server sends."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from games.protocol.state import HouseRules, Maintenance, State


class Ok(Struct, frozen=True, omit_defaults=True, tag="ok"):
    id: str
    cards: str | None = None  # the answer to a hint
    reason: str | None = None  # and why
    position: dict[str, Any] | None = None  # as `python -m games.bots` reads it


class Error(Struct, frozen=True, tag="error"):
    id: str | None
    code: str
    message: str


class Message(Struct, frozen=True, omit_defaults=True):
    id: int
    seat: int | None
    name: str
    text: str
    phrase: str
    at: float
    program: bool = False


class Messages(Struct, frozen=True, tag="chat"):
    messages: list[Message]


class HiddenMessages(Struct, frozen=True, tag="chat_hidden"):
    ids: list[int]


class ListedTable(Struct, frozen=True):
    code: str
    stake: int
    chips: bool
    least_funds: int
    seats: int
    names: list[str]
    guests: list[str]
    bots: int
    free: int
    waiting: int
    phase: str
    turn_seconds: int
    house_rules: HouseRules
    programs: bool
    program_names: list[str]
    avatars: list[str]


class Lobby(Struct, frozen=True, tag="lobby"):
    tables: list[ListedTable]
    maintenance: Maintenance | None


class EventTable(Struct, frozen=True):
    code: str
    name: str
    table: str
    seated: bool


class Call(Struct, frozen=True, tag="call"):
    event: EventTable | None


class Invitation(Struct, frozen=True):
    id: int
    name: str
    to: Literal["table", "event"]
    expires_at: float


class Invitations(Struct, frozen=True, tag="invitations"):
    invitations: list[Invitation]


class Online(Struct, frozen=True, tag="online"):
    names: list[str]


class Followers(Struct, frozen=True, tag="followers"):
    new: int
    latest: int | None  # A later follower has a larger number.


class ClubPlayer(Struct, frozen=True):
    name: str
    offline: bool
    program: bool
    avatar: str | None


class ClubTable(Struct, frozen=True):
    code: str
    players: list[ClubPlayer]
    line: list[ClubPlayer]
    bots: int
    free: int


class ClubNews(Struct, frozen=True):
    code: str
    name: str
    tables: list[ClubTable]
    alone_at: str | None  # the code of a table at which somebody waits for company
    requests: int  # to join; 0 for anyone but a leader


class Clubs(Struct, frozen=True, tag="clubs"):
    clubs: list[ClubNews]


class Announcement(Struct, frozen=True, tag="announcement"):
    number: int
    text: str


class Heartbeat(Struct, frozen=True, tag="heartbeat"):
    """Only for a client that asks for it: a browser does not show a page the server's pings."""


Frame = (
    Ok
    | Error
    | State
    | Messages
    | HiddenMessages
    | Lobby
    | Call
    | Invitations
    | Online
    | Followers
    | Clubs
    | Announcement
    | Heartbeat
)
_encoder = msgspec.json.Encoder()


def encode(frame: Frame) -> str:
    return _encoder.encode(frame).decode()
