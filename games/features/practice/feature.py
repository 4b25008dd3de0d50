from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _

from games.features.practice import exports, lesson_progress, offer, progress
from games.features.practice.models import FinishedLesson, PuzzleAttempt
from games.pages.offers import Rank
from games.registry import Download, Feature

FEATURE = Feature(
    downloads=[
        Download(
            "puzzles",
            _("Puzzles"),
            _("Each puzzle that you tried, and when you solved it."),
            exports.puzzle_rows,
        ),
        Download("lessons", _("Lessons"), _("Each lesson that you finished, and when."), exports.lesson_rows),
    ],
    erased=[PuzzleAttempt, FinishedLesson],
    proofs_of_play=[PuzzleAttempt.objects.filter(solved_at__isnull=False), FinishedLesson.objects.all()],
    offers={Rank.FIRST_LESSON: offer.first_lesson},
)

user_logged_in.connect(progress.keep_visitors_attempts)
user_logged_in.connect(lesson_progress.keep_visitors_lessons)
