"""The lessons in strategy: their list, a lesson's table, and the judge of its moves."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.features.practice import lesson_progress
from games.features.practice.exercise import legal_action
from games.features.practice.lessons import LESSONS
from games.features.practice.lessons.lesson import YOU, Lesson
from games.features.practice.practice_states import Moment, state_of
from games.features.practice.views.move_responses import answers_moves, seating_of
from games.pages import scorings
from games.refusals import Refusal


def _lesson(key: str) -> Lesson:
    if key not in LESSONS:
        raise Http404
    return LESSONS[key]


def _state(request: HttpRequest, moment: Moment) -> dict[str, Any]:
    return state_of(seating_of(request, YOU, "normal"), moment)


@require_safe
@never_cache
def list_page(request: HttpRequest) -> HttpResponse:
    done = lesson_progress.done_by(request)
    page = {"lessons": LESSONS.values(), "done": done, "following": lesson_progress.next_lesson(done)}
    return render(request, "practice/lessons.html", page)


@require_safe
@never_cache
def lesson_page(request: HttpRequest, key: str) -> HttpResponse:
    lesson = _lesson(key)
    start = {
        "states": [_state(request, Moment(problem.position)) for problem in lesson.problems],
        "tasks": [{"prompt": problem.prompt, "hint": problem.answers[0]} for problem in lesson.problems],
    }
    page = {
        "lesson": lesson,
        "following": lesson_progress.next_lesson({key, *lesson_progress.done_by(request)}),
        "start": start,
        "judge": reverse("lesson_move", args=[key]),
        "scorings": scorings.for_script(),
    }
    return render(request, "practice/strategy.html", page)


@answers_moves
def move(request: HttpRequest, key: str) -> dict[str, Any]:
    problems = {str(number): problem for number, problem in enumerate(_lesson(key).problems, 1)}
    number = request.POST.get("position", "")
    if number not in problems:
        raise Refusal("bad_message", _("This lesson has no such position."))
    problem = problems[number]
    action = legal_action(problem.position, YOU, request.POST.get("move", ""))
    if (objection := problem.objection(action)) is not None:
        return {"right": False, "why": objection, "states": []}
    if int(number) == len(problems):
        lesson_progress.note(request, key)
    after = Moment(problem.position.apply(YOU, action), (YOU, action))
    return {"right": True, "why": problem.explanation, "states": [_state(request, after)]}
