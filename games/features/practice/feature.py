from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _

from games.features.practice import exports, progress
from games.features.practice.models import PuzzleAttempt
from games.registry import Download, Feature

FEATURE = Feature(
    downloads=[
        Download(
            "puzzles",
            _("Puzzles"),
            _("Each puzzle that you tried, and when you solved it."),
            exports.puzzle_rows,
        )
    ],
    erased=[PuzzleAttempt],
    proofs_of_play=[PuzzleAttempt.objects.filter(solved_at__isnull=False)],
)

user_logged_in.connect(progress.keep_visitors_attempts)
