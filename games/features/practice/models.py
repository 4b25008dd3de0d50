"""What a player has made of each puzzle that they tried."""

from django.conf import settings
from django.db import models


class PuzzleAttempt(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    puzzle = models.PositiveIntegerField()  # its number in `games.puzzles`
    tried_at = models.DateTimeField()  # the first time
    solved_at = models.DateTimeField(null=True)  # likewise
    first_try = models.BooleanField(default=False)  # solved with no wrong move before

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="puzzle_attempt_once")]
