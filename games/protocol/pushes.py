"""What one process tells the web processes about a table. It holds live cards: no socket gets it whole."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.protocol.frames import Messages
from games.protocol.state import HandState, Notice, SeatState, State, TableState


class OwnHand(Struct, frozen=True):
    seat: int
    wager: int
    cards: str
    plays: tuple[str, ...]
    answers: tuple[str, ...]


class Own(Struct, frozen=True):
    """What a seated player sees and nobody else."""

    seat: int
    balance: int
    hand: OwnHand | None


class Snapshot(Struct, frozen=True, tag=True):
    """One version of a table: what everyone sees, and by user id what each person alone does."""

    version: int
    table: TableState
    seats: list[SeatState | None]
    hand: HandState | None
    own: dict[int, Own]
    own_notices: dict[int, Notice]
    servers: dict[int, str]  # the web process on record for each person: "" if they are offline

    def state_for(self, user_id: int, now: float) -> State:
        table, hand = self.table, self.hand
        if notice := self.own_notices.get(user_id):
            table = replace(table, notice=notice)
        own = self.own.get(user_id)
        if own is None:
            return State(self.version, now, None, None, table, self.seats, hand)
        if hand and own.hand:
            hand = replace(hand, **msgspec.structs.asdict(own.hand))
        return State(self.version, now, own.seat, own.balance, table, self.seats, hand)


Push = Snapshot | Messages
_encoder, _decoder = msgspec.msgpack.Encoder(), msgspec.msgpack.Decoder[Push](Push)


def encode(push: Push) -> bytes:
    return _encoder.encode(push)


def decode(data: bytes) -> Push:
    return _decoder.decode(data)
