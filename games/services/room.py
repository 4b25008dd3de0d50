"""A table with its seats and its hand, as one deed sees and changes it."""

import time
from typing import Any

from accounts.models import User
from games import rules
from games.models import Hand, Phase, Player, Seat, Table
from games.services import rows
from ledger.models import Account

# What an ordinary move changes, besides the hand's log.
PLAY_FIELDS = ("version", "deadline", "moved_at", "piled_at", "last_call", "due_at")


class Room:
    """Deeds set attributes of `table`, `seats` and `hand`; `save` stores whatever they changed."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.now = time.time()
        self.shown: dict[str, Any] | None = None  # its snapshot, if one was taken of this version
        self.reseated = False  # something changed that `rows` cannot see
        self.seats: list[Seat | None] = [None] * table.size
        self.balances: dict[int, int] = {}  # by user id
        self.hand: Hand | None = None
        self.players: dict[int, Player] = {}  # those dealt into `hand`, by seat
        self.position: rules.Position | None = None

    @classmethod
    def load(cls, code: str) -> "Room":
        table = Table.objects.select_related("hand").get(code=code)
        rows.remember(table)
        room = cls(table)
        for seat in Seat.objects.filter(table=table).select_related("user__wallet", "claimed_by"):
            room._place(seat)
        if table.hand is not None:
            room.set_hand(table.hand, list(table.hand.players.select_related("user")), table.hand.replay())
            room._follow_last_call()
        return room

    def catch_up(self, play_values: dict[str, Any]) -> None:
        """Takes in the moves that another process made."""
        assert self.hand is not None and self.position is not None
        vars(self.table).update(play_values)
        self.shown = None
        self.hand.log = Hand.objects.values_list("log", flat=True).get(pk=self.hand.pk)
        for seat, action, _command in self.hand.log[self.position.step :]:
            self.position = self.position.apply(seat, action)
        self._follow_last_call()
        rows.remember(self.table)
        rows.remember(self.hand)

    def _follow_last_call(self) -> None:
        # The log does not say that a last call ran out; the table does.
        if self.position is not None and not self.table.last_call:
            self.position = self.position.close_last_call()

    def save(self) -> bool:
        """Stores the changes under a new version. False if there were none."""
        table = self.table
        changed = [(row, names) for row in (self.hand, *self.seats) if row and (names := rows.changes(row))]
        own = rows.changes(table)
        if not (own or changed or self.reseated):
            return False
        table.version += 1
        only_play = all(name in PLAY_FIELDS for name in own) and all(n == ("log",) for _, n in changed)
        if self.reseated or not only_play or self.hand is None:
            table.seating_version = table.version
        rows.update([*changed, (table, rows.changes(table))])
        self.reseated = False
        return True

    @property
    def taken(self) -> list[Seat]:
        return [seat for seat in self.seats if seat]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat and not seat.bot]

    @property
    def in_hand(self) -> bool:
        """Whether wagers are held."""
        return self.table.phase in (Phase.PLAYING, Phase.SETTLING)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat and seat.user_id == user_id), None)

    def player_of(self, seat: Seat) -> Player | None:
        """This occupant's part in the current or last hand."""
        player = self.players.get(seat.number)
        return player if player and (player.user_id, player.bot) == (seat.user_id, seat.bot) else None

    def has_wager(self, seat: Seat) -> bool:
        return self.in_hand and seat.number in self.players

    def add_seat(self, number: int, user: User | None = None, *, bot: str = "", server: str = "") -> None:
        offline_since = self.now if user and not server else None
        self._place(
            Seat.objects.create(
                table=self.table,
                number=number,
                user=user,
                bot=bot,
                server=server,
                offline_since=offline_since,
            )
        )
        self.reseated = True

    def _place(self, seat: Seat) -> None:
        rows.remember(seat)
        self.seats[seat.number] = seat
        if seat.user:
            self.balances[seat.user.pk] = seat.user.wallet.balance

    def free_seat(self, seat: Seat) -> None:
        self.seats[seat.number] = None
        self.balances.pop(seat.user_id or 0, None)
        seat.delete()
        self.reseated = True

    def set_hand(self, hand: Hand, players: list[Player], position: rules.Position) -> None:
        rows.remember(hand)
        self.table.hand = self.hand = hand
        self.players = {player.seat: player for player in players}
        self.position = position

    def read_balances(self) -> None:
        wallets = Account.objects.filter(owner_id__in=list(self.balances))
        self.balances = dict(wallets.values_list("owner_id", "balance"))
        self.reseated = True

    def announce(self, kind: str, seat: Seat | None = None, reason: str = "") -> None:
        name = seat.user.name if seat and seat.user else ""
        self.table.notice = {"kind": kind, "name": name, "reason": reason, "at": self.now}
