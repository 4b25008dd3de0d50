"""Table chat, and players' reports of it."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class ChatMessage(models.Model):
    MAX_LENGTH = 200
    KEPT_DAYS = 30  # unless it is in the conversation around a reported message
    LINES_AROUND = 8

    table = models.ForeignKey("Table", models.CASCADE, related_name="messages")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)  # null for one who waits in line
    text = models.CharField(max_length=MAX_LENGTH, blank=True)
    phrase = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def conversation(self) -> list["ChatMessage"]:
        """This line, with those before and after it at its table."""
        said = ChatMessage.objects.filter(table_id=self.table_id).select_related("user")
        before = said.filter(pk__lt=self.pk).order_by("-pk")[: self.LINES_AROUND]
        return [*reversed(before), *said.filter(pk__gte=self.pk).order_by("pk")[: self.LINES_AROUND + 1]]


class ChatReport(models.Model):
    message = models.ForeignKey(ChatMessage, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    resolved_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("chat report")
        verbose_name_plural = _("chat reports")
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="report_once")]
