"""What makes a table one of an event's: who plays there, and until when."""

from games.play.value import Value


class Roster(Value, frozen=True):
    event: str  # its code
    name: str
    round: int
    entrants: tuple[int | None, ...]  # user ids by seat; None where the organiser removed one
    ends_at: float  # No hand is dealt after this.
    left: tuple[int, ...] = ()  # who gave their seat up; once the table has closed, all who had none
    absent: tuple[int, ...] = ()  # when the table closed

    @property
    def expected(self) -> list[int]:
        return [user_id for user_id in self.entrants if user_id and user_id not in self.left]

    def with_left(self, user_id: int, left: bool) -> "Roster":
        others = tuple(other for other in self.left if other != user_id)
        return self.but(left=(*others, user_id) if left else others)
