"""Which puzzles a player has solved, and which comes next."""

from collections.abc import Collection

from django.utils import timezone

from accounts.models import User
from games.models import PuzzleAttempt
from games.plumbing import database
from games.puzzles.collection import puzzles


def note(user_id: int, number: int, *, solved: bool) -> None:
    """Notes a wrong move or a solution. Only the first of each counts, so it is safe to repeat."""
    with database.writing():
        # Closing an account takes the same lock, so nothing is added to one that is closed.
        if User.objects.lock(user_id).is_closed:
            return
        now = timezone.now()
        first = {"tried_at": now, "first_try": solved}
        attempt, _created = PuzzleAttempt.objects.get_or_create(
            user_id=user_id, puzzle=number, defaults=first
        )
        if solved and attempt.solved_at is None:
            attempt.solved_at = now
            attempt.save(update_fields=["solved_at"])


def solved_by(user_id: int | None) -> dict[int, bool]:
    """By each solved puzzle's number, whether that was at the first try."""
    if user_id is None:
        return {}
    solved = PuzzleAttempt.objects.filter(user=user_id, solved_at__isnull=False, puzzle__in=puzzles())
    return dict(solved.values_list("puzzle", "first_try"))


def next_puzzle(solved: Collection[int], after: int | None = None) -> int | None:
    """The first that is not solved, going round from `after`."""
    order = list(puzzles())
    if after is not None:
        place = order.index(after)
        order = order[place + 1 :] + order[:place]
    return next((number for number in order if number not in solved), None)
