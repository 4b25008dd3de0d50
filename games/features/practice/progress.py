"""Which puzzles a player has solved, and which comes next. A visitor's wait in their session."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from games.features.practice.models import PuzzleAttempt
from games.plumbing import database, open_accounts
from games.puzzles.collection import puzzles
from games.refusals import Refusal

ATTEMPTS = "puzzle_attempts"  # a key in a visitor's session


class Attempt(NamedTuple):
    """A `PuzzleAttempt` as a session can hold it."""

    tried_at: float
    solved_at: float | None
    first_try: bool


def note(request: HttpRequest, number: int, *, solved: bool) -> None:
    """Notes a wrong move or a solution. Only the first of each counts, so it is safe to repeat."""
    now = timezone.now().timestamp()
    attempt = Attempt(now, now if solved else None, solved)
    if request.user.pk:
        store(request.user.pk, {number: attempt})
        return
    attempts = _visitors_attempts(request)
    first = attempts.get(number, attempt)
    attempts[number] = first._replace(solved_at=first.solved_at or attempt.solved_at)
    request.session[ATTEMPTS] = {str(puzzle): each for puzzle, each in attempts.items()}


def store(user_id: int, attempts: Mapping[int, Attempt]) -> None:
    """A puzzle that the user has tried before can only become solved."""
    with database.writing():
        open_accounts.lock(user_id)
        known = {row.puzzle: row for row in PuzzleAttempt.objects.filter(user=user_id, puzzle__in=attempts)}
        new = []
        for number, attempt in attempts.items():
            solved_at = datetime.fromtimestamp(attempt.solved_at, UTC) if attempt.solved_at else None
            if (row := known.get(number)) is None:
                first = {
                    "tried_at": datetime.fromtimestamp(attempt.tried_at, UTC),
                    "first_try": attempt.first_try,
                }
                new.append(PuzzleAttempt(user_id=user_id, puzzle=number, solved_at=solved_at, **first))
            elif solved_at and row.solved_at is None:
                row.solved_at = solved_at
                row.save(update_fields=["solved_at"])
        PuzzleAttempt.objects.bulk_create(new)


def keep_visitors_attempts(request: HttpRequest, user: User, **signal: object) -> None:
    """They become those of whoever signs in, signs up or comes in as a guest in that browser."""
    if attempts := _visitors_attempts(request):
        with suppress(Refusal):  # The account was closed in this very moment.
            store(user.pk, attempts)
            del request.session[ATTEMPTS]


def _visitors_attempts(request: HttpRequest) -> dict[int, Attempt]:
    return {int(number): Attempt(*fields) for number, fields in request.session.get(ATTEMPTS, {}).items()}


def solved_by(request: HttpRequest) -> dict[int, bool]:
    """By each solved puzzle's number, whether that was at the first try."""
    if not request.user.pk:
        attempts = _visitors_attempts(request).items()
        return {number: each.first_try for number, each in attempts if each.solved_at and number in puzzles()}
    solved = PuzzleAttempt.objects.filter(user=request.user.pk, solved_at__isnull=False, puzzle__in=puzzles())
    return dict(solved.values_list("puzzle", "first_try"))


def next_puzzle(solved: Collection[int], after: int | None = None) -> int | None:
    """The first that is not solved, going round from `after`."""
    order = list(puzzles())
    if after is not None:
        place = order.index(after)
        order = order[place + 1 :] + order[:place]
    return next((number for number in order if number not in solved), None)
