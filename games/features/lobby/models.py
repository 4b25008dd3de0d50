"""The result of a hand that a player left, from its settlement until the lobby has told them of it."""

from django.conf import settings
from django.db import models


class UnreadResult(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    hand = models.ForeignKey("Hand", models.PROTECT, related_name="+", db_index=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "hand"], name="unread_result_once")]
