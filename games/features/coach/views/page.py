"""Luyện tập: the next step, the player's habits, and every other way to practise."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.features.coach import drills, mistakes, next_step, own_hands, reports
from games.features.coach.scenes import Scene
from games.features.ladder import ladder_progress
from games.features.practice import lesson_progress, progress, puzzle_levels
from games.features.practice.lessons import LESSONS
from games.pages import viewer
from games.puzzles.collection import puzzles


@require_safe
@never_cache
def coach_page(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    reviews = mistakes.latest_reviews(user_id)
    own, offers, climb = reports.of(reviews), drills.offers(user_id, reviews), ladder_progress.of(user_id)
    attempts = progress.attempts_of(request)
    tried = [datetime.fromtimestamp(one.tried_at, UTC) for one in attempts.values()]
    facts = next_step.Facts(
        has_played=viewer.of(request).has_played,
        lessons_done=lesson_progress.done_by(request),
        has_drill=bool(offers),
        drills_today=drills.answered_today(user_id) if offers else 0,
        habits=[cost.habit for report in own for cost in report.habits],
        has_puzzle=len(tried) < len(puzzles()),
        tried_puzzle_today=timezone.localdate() in map(timezone.localdate, tried),
        in_match=bool(climb.current.table),
        won_ladder=climb.is_at_top,
    )
    step, counted = next_step.choose(facts), reports.hands_towards_one(reviews)
    page = {
        "step": step,
        "lesson": step.habit and LESSONS[step.habit.key],
        "climb": climb,
        "rung": climb.current,
        "puzzle_level": puzzle_levels.level_of(attempts),
        "lessons": len(LESSONS),
        "lessons_done": len(LESSONS.keys() & facts.lessons_done),
        "offers": offers,
        "drills_today": facts.drills_today,
        "drills_a_day": next_step.DRILLS_A_DAY,
        "reports": _with_examples(own, offers[0].mistake if offers else None),
        "counted": counted,
        "needed": reports.LEAST_HANDS,
        "lacking": reports.LEAST_HANDS - counted,
        "waiting": len(own_hands.waiting(user_id)) if user_id else 0,
        "unreviewed": len(own_hands.latest_unreviewed(user_id)) if user_id else 0,
    }
    return render(request, "coach/coach.html", page)


def _with_examples(own: list[reports.Report], drill: mistakes.Mistake | None) -> list[dict[str, Any]]:
    examples = [[cost.example(avoiding=drill) for cost in report.habits] for report in own]
    prefetch_related_objects([one.hand for each in examples for one in each], "players__user")
    return [
        report._asdict() | {"habits": [_habit(*pair) for pair in zip(report.habits, each, strict=True)]}
        for report, each in zip(own, examples, strict=True)
    ]


def _habit(cost: mistakes.HabitCost, example: mistakes.Mistake) -> dict[str, Any]:
    return cost._asdict() | {"example": example, "scene": Scene(example).as_example()}
