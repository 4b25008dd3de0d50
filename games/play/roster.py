"""What makes a table one of an event's: who plays there, and until when."""

from collections.abc import Iterable

from games.play.value import Value

WAIT_SECONDS = 120  # for a second player
READY_SECONDS = 20  # for everyone to get ready


class Roster(Value, frozen=True):
    event: str  # its code
    name: str
    round: int
    entrants: tuple[int | None, ...]  # user ids by seat; None where the organiser removed one
    ends_at: float  # An outage or maintenance moves it on.
    time_up: bool = False  # No further hand is dealt.
    left: tuple[int, ...] = ()  # who gave their seat up
    forfeits: tuple[int, ...] = ()  # who score as if they had missed the round
    interrupted: tuple[int, ...] = ()  # who missed a deal, left a hand or became absent
    waits_until: float | None = None  # Between hands: when it closes if fewer than two are present.
    waiters: tuple[int, ...] = ()  # who have waited for the next deal with nobody to play against
    away: tuple[int, ...] = ()  # who were not there when the table closed
    faulty: bool = False  # It has been set aside, so nobody is to blame for leaving it.

    @property
    def members(self) -> set[int]:
        return {user_id for user_id in self.entrants if user_id}

    @property
    def expected(self) -> list[int]:
        return [user_id for user_id in self.entrants if user_id and user_id not in self.left]

    def with_left(self, user_id: int, left: bool) -> "Roster":
        others = tuple(other for other in self.left if other != user_id)
        return self.but(left=(*others, user_id) if left else others)

    def with_forfeits(self, user_ids: Iterable[int]) -> "Roster":
        return self.but(forfeits=tuple(sorted({*self.forfeits, *user_ids})))

    def with_interrupted(self, user_ids: Iterable[int]) -> "Roster":
        return self.but(interrupted=tuple(sorted({*self.interrupted, *user_ids})))

    def extended(self, seconds: float) -> "Roster":
        return self if self.time_up else self.but(ends_at=self.ends_at + seconds)
