"""The code box, for players and visitors."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.features.clubs.models import Club
from games.features.events.models import Event
from games.features.lobby import pasted_codes, reopening
from games.features.lobby.views import lobby
from games.models import Phase, Table
from games.pages import code_guesses
from games.refusals import Refusal

LONGEST_SENT_BACK = 200  # characters of a refused text, which must fit in an address


@require_safe
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Leads where the link of the table, event or club leads, so it lets nobody further in than that does."""
    typed = request.GET.get("code", "")
    query, closed = pasted_codes.invitation_in(typed), False
    for code in pasted_codes.candidates(typed):
        if refused := code_guesses.refusal(request, code):
            return refused
        if event := Event.objects.by_code(code):
            return redirect(reverse("event", args=[event.code], query=query))
        if club := Club.objects.by_code_for(code, request.user.pk):
            return redirect(reverse("club", args=[club.code], query=query))
        table = Table.objects.by_code_for(code, request.user.pk)
        if table is None:
            continue
        if table.phase != Phase.CLOSED or table.club_id or reopening.is_offered(table):
            return redirect(reverse("table", args=[table.code], query=query))
        closed = True
    if request.GET.get("on") == "community":
        return redirect(reverse("community", query={"code": typed[:LONGEST_SENT_BACK]}))
    return lobby.show(request, Refusal("table_closed" if closed else "no_such_table").message)
