from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.admin.base import ReadOnlyAdmin
from backoffice.admin.filters import by_choice
from backoffice.models import Action
from backoffice.safe_queries import safe_tables
from backoffice.site import office
from backoffice.templatetags.office import buttons, link, when
from games.models import ChatMessage, ChatReport

STATES = {
    "open": (_("Awaiting a moderator"), Q(resolved_at=None)),
    "resolved": (_("Resolved"), Q(resolved_at__isnull=False)),
}
LINES_AROUND = 8


@admin.register(ChatReport, site=office)
class ChatReportAdmin(ReadOnlyAdmin[ChatReport]):
    list_display = ("text", "author", "reported_by", "time", "resolved")
    list_filter = (by_choice("state", _("state"), STATES),)
    list_select_related = ("message__user", "reporter")
    search_help_text = _("The name of the message's author.")
    ordering = ("-pk",)

    def search(self, rows: QuerySet[ChatReport], text: str) -> QuerySet[ChatReport]:
        return rows.filter(message__user__in=User.objects.search(text))

    @admin.display(description=_("message"))
    def text(self, report: ChatReport) -> str:
        return report.message.text or report.message.phrase

    @admin.display(description=_("author"))
    def author(self, report: ChatReport) -> str:
        return link(report.message.user)

    @admin.display(description=_("reported by"))
    def reported_by(self, report: ChatReport) -> str:
        return link(report.reporter)

    @admin.display(description=_("time"), ordering="pk")
    def time(self, report: ChatReport) -> str:
        return when(report.created_at)

    @admin.display(description=_("Resolved"))
    def resolved(self, report: ChatReport) -> str:
        return when(report.resolved_at)

    def detail(self, request: HttpRequest, row: ChatReport) -> dict[str, Any]:
        said = ChatMessage.objects.filter(table_id=row.message.table_id).select_related("user")
        before = said.filter(pk__lt=row.message_id).order_by("-pk")[:LINES_AROUND]
        after = said.filter(pk__gte=row.message_id).order_by("pk")[: LINES_AROUND + 1]
        offered = {} if row.resolved_at else {Action.UPHOLD_REPORT: [row.pk], Action.DISMISS_REPORT: [row.pk]}
        return {
            "title": _("Chat report"),
            "report": row,
            "table": safe_tables().get(pk=row.message.table_id),
            "conversation": [*reversed(before), *after],
            "buttons": buttons(request, offered),
        }
