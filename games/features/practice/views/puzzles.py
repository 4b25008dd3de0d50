"""A player's level, a puzzle's table, and its judge, to which the page sends all its moves each time."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import rules
from games.features.practice import progress, puzzle_levels
from games.features.practice.practice_states import Moment, state_among_stand_ins
from games.features.practice.puzzle_words import GRADES, IDEAS
from games.features.practice.views.move_responses import answers_moves, seating_of
from games.pages import scorings
from games.puzzles import solving
from games.puzzles.collection import puzzles
from games.puzzles.endgame import YOU, Endgame, Move
from games.puzzles.puzzle import Puzzle
from games.refusals import Refusal


def _puzzle(number: int) -> Puzzle:
    if number not in puzzles():
        raise Http404
    return puzzles()[number]


def _state(request: HttpRequest, endgame: Endgame, action: tuple[int, str] | None = None) -> dict[str, Any]:
    moment = Moment(endgame.position.close_last_call(), action)
    return state_among_stand_ins(seating_of(request, YOU, "hard"), moment)


def _states(request: HttpRequest, moves: Iterable[Move]) -> list[dict[str, Any]]:
    return [_state(request, move.after, (move.seat, move.action)) for move in moves]


@require_safe
@never_cache
def level_page(request: HttpRequest) -> HttpResponse:
    attempts = progress.attempts_of(request)
    level = puzzle_levels.level_of(attempts)
    page = {
        "level": level,
        "levels": range(1, puzzle_levels.TOP_LEVEL + 1),
        "grade": GRADES[puzzle_levels.grade_at(level)],
        "following": puzzle_levels.next_puzzle(attempts),
        "count": sum(attempt.solved_at is not None for attempt in attempts.values()),
        "total": len(puzzles()),
        "first_tries": sum(attempt.first_try for attempt in attempts.values()),
    }
    return render(request, "practice/puzzles.html", page)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    after = {str(number): number for number in puzzles()}.get(request.GET.get("after", ""))
    number = puzzle_levels.next_puzzle(progress.attempts_of(request), after)
    return redirect("puzzle", number) if number else redirect("puzzles")


@require_safe
@never_cache
def puzzle_page(request: HttpRequest, number: int) -> HttpResponse:
    puzzle, attempts = _puzzle(number), progress.attempts_of(request)
    start = {
        "states": [_state(request, puzzle.start)],
        "played": [rules.format_cards(cards) for cards in puzzle.played],
        "unseen": rules.format_cards(puzzle.unseen),
        "level": puzzle_levels.level_of(attempts),
    }
    page = {
        "puzzle": puzzle,
        "grade": GRADES[puzzle.grade],
        "idea": IDEAS[puzzle.idea],
        "attempt": attempts.get(number),
        "start": start,
        "judge": reverse("puzzle_move", args=[number]),
        "scorings": scorings.for_script(),
    }
    return render(request, "practice/puzzle.html", page)


@answers_moves
def move(request: HttpRequest, number: int) -> dict[str, Any]:
    puzzle, actions = _puzzle(number), request.POST.getlist("move")
    if not actions or rules.TIMEOUT in actions:
        raise Refusal("bad_message")
    try:
        verdict = solving.judge(puzzle, actions)
    except rules.IllegalAction as error:
        raise Refusal(error.code) from None
    answer = {"states": _states(request, verdict.moves), "right": verdict.right, "solved": verdict.solved}
    if verdict.solved or not verdict.right:
        progress.note(request, number, solved=verdict.solved)
        answer |= _standing(request, number)
    if not verdict.refutation:
        return answer
    start, line = verdict.refutation
    refutation = {
        "hands": [rules.format_cards(cards) for cards in start.position.hands],
        "line": [(each.seat, each.action) for each in line],
    }
    replies = takewhile(lambda each: each.seat != YOU, line)
    return answer | {"states": _states(request, [*verdict.moves, *replies]), "refutation": refutation}


@answers_moves
def solution(request: HttpRequest, number: int) -> dict[str, Any]:
    line = solving.solution(_puzzle(number))
    progress.note(request, number, solution_seen=True)
    return {"states": _states(request, line), **_standing(request, number)}


def _standing(request: HttpRequest, number: int) -> dict[str, Any]:
    attempts = progress.attempts_of(request)
    return {"level": puzzle_levels.level_of(attempts), "solution_seen": attempts[number].solution_seen}
