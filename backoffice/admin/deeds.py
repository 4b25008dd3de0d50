from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.admin.base import ReadOnlyAdmin
from backoffice.admin.filters import by_choice, by_row
from backoffice.models import Action, Deed
from backoffice.public import public_tables
from backoffice.site import office
from backoffice.templatetags.office import link, subjects, when


def _deeds() -> QuerySet[Deed]:
    deeds = Deed.objects.select_related("actor", "player", "posting").order_by("-pk")
    return deeds.prefetch_related(Prefetch("table", public_tables()))


def recent_deeds(**subject: Any) -> QuerySet[Deed]:
    return _deeds().filter(**subject)[:10]


@admin.register(Deed, site=office)
class DeedAdmin(ReadOnlyAdmin[Deed]):
    list_display = ("time", "done_by", "what", "concerning", "reason")
    list_display_links = None
    list_filter = (
        by_row("player", _("player"), User.objects.all, "player"),
        by_row("table", _("table"), public_tables, "table"),
        by_choice(
            "action", _("action"), {action.value: (action.label, Q(action=action)) for action in Action}
        ),
    )
    search_help_text = _("The name of a player or a member of staff, or words of the reason.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deed]:
        return _deeds()

    def search(self, rows: QuerySet[Deed], text: str) -> QuerySet[Deed]:
        people = User.objects.search(text)
        return rows.filter(Q(actor__in=people) | Q(player__in=people) | Q(reason__icontains=text))

    @admin.display(description=_("time"), ordering="pk")
    def time(self, deed: Deed) -> str:
        return when(deed.created_at)

    @admin.display(description=_("done by"))
    def done_by(self, deed: Deed) -> str:
        return link(deed.actor)

    @admin.display(description=_("action"))
    def what(self, deed: Deed) -> str:
        return str(deed)

    @admin.display(description=_("concerning"))
    def concerning(self, deed: Deed) -> str:
        return subjects(deed)
