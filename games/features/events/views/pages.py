"""An event's page, which asks every few seconds whether anything has changed, its files, and the lists."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests.forms import GuestForm
from accounts.models import User
from games.features.clubs.models import Club, Member
from games.features.events import calendar_file, event_queries, night_queries, organising, rounds
from games.features.events.models import Event
from games.features.events.views import guards
from games.pages import links
from games.pages.downloads import table_download
from games.pages.house_rules import named
from games.pages.json_refusals import refused
from games.refusals import Refusal
from games.templatetags.formats import with_mark

SHOWN_ROWS = 32  # and the viewer's own, unless they ask for all
SHOWN_TABLES = 16
LISTED = 50


def _link(request: HttpRequest, event: Event) -> links.Link:
    return links.to_share(request, reverse("event", args=[event.code]))


def _own_table(request: HttpRequest, event: Event) -> str | None:
    return event_queries.table_of(request.user.pk, event) if request.user.pk else None


def _board(request: HttpRequest, event: Event, tv: bool) -> dict[str, Any]:
    (stamp, rows, tables), user_id = event_queries.board(event), request.user.pk
    organises, everyone = organising.is_organiser(event, user_id), "all" in request.GET or tv
    own = next((row for row in rows if row.entrant.user_id == user_id), None)
    own_table, scored = _own_table(request, event), any(row.line.hands for row in rows)
    own_place = own.rounds[-1][1] if own and own.rounds else None
    is_decided = scored and event.phase == Event.Phase.OVER
    return {
        "event": event,
        "stamp": f"{stamp}.{own_table}",
        "people": len(rows),
        "scored": scored,
        "rows": [row for n, row in enumerate(rows) if everyone or n < SHOWN_ROWS or row is own],
        "tables": tables if everyone else tables[:SHOWN_TABLES],
        "tables_in_play": len(tables),
        "podium": [row for row in rows if row.line.place <= event_queries.PODIUM] if is_decided else [],
        "own": own,
        "removed": not own and user_id and event.entrants.filter(user=user_id).exists(),
        "link": _link(request, event),
        "own_place": own_place if own_place and not own_place.done else None,
        "own_table": own_table,
        "organises": organises,
        "enough": sum(row.entrant.user.is_active for row in rows) >= rounds.FEWEST,
        "fewest": rounds.FEWEST,
        "poll_ms": 2000 if tv or organises else 2000 + 50 * len(rows),
    } | (_afterwards(request, event) if event.phase == Event.Phase.OVER else {})


def _afterwards(request: HttpRequest, event: Event) -> dict[str, Any]:
    return {
        "following": event_queries.with_counts(event.repeats().unfinished()).order_by("-pk")[:2],
        "runs_again": isinstance(request.user, User) and organising.may_run_again(event, request.user),
    }


def show(
    request: HttpRequest, event: Event, template: str = "event", form: GuestForm | None = None
) -> HttpResponse:
    context = {
        "form": form or GuestForm(request),
        "next": reverse("event", args=[event.code]),
        "rules": named(event.house_rules),
    }
    return render(request, f"events/{template}.html", _board(request, event, template == "tv") | context)


@require_safe
@never_cache
@guards.event_view
def event_page(request: HttpRequest, event: Event, template: str = "event") -> HttpResponse:
    if template == "event" and request.path != reverse("event", args=[event.code]):
        return redirect(reverse("event", args=[event.code], query=request.GET))
    return show(request, event, template)


@require_safe
@never_cache
@guards.event_view
def live(request: HttpRequest, event: Event) -> HttpResponse:
    """The parts of the page that change, or 204 if they are still as `?stamp=` had them."""
    if request.GET.get("stamp") == f"{event_queries.stamp(event)}.{_own_table(request, event)}":
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    tv = "tv" in request.GET
    return render(request, "events/tv_board.html" if tv else "events/board.html", _board(request, event, tv))


@require_safe
@never_cache
def data(request: HttpRequest, code: str) -> HttpResponse:
    try:
        event = event_queries.find(code, request.user.pk)
    except Refusal as refusal:
        return refused(refusal, guards.STATUSES[refusal.code])
    _stamp, rows, tables = event_queries.board(event)
    status = next((row.entrant.status for row in rows if row.entrant.user_id == request.user.pk), None)
    found = {
        name: getattr(event, name)
        for name in ("code", "name", "phase", "round", "rounds", "hands", "paused", "programs")
    }
    found["you"] = {"table": _own_table(request, event), "status": status}
    found["tables"] = [table._asdict() for table in tables]
    found["standings"] = [
        {"name": entrant.user.name, "net": line.net, "hands": line.hands, "place": line.place}
        | entrant.user.mark
        for line, entrant, _rounds in rows
    ]
    return JsonResponse(found, json_dumps_params={"ensure_ascii": False})


@require_safe
@guards.event_view
def standings_file(request: HttpRequest, event: Event, kind: str) -> HttpResponseBase:
    def lines() -> Iterator[tuple[object, ...]]:
        by_round = (_("Round %(number)s") % {"number": number} for number in range(1, event.round + 1))
        yield _("Place"), _("Player"), _("Net"), _("Hands played"), _("Wins"), _("Rounds missed"), *by_round
        scored = event_queries.is_scored(event)
        for line, entrant, _rounds in event_queries.rows(event):
            place, nets = line.place if scored else None, (score.net for score in line.scores)
            name = with_mark(entrant.user.name, entrant.user)
            yield place, name, line.net, line.hands, line.wins, line.missed, *nets

    return table_download(request, f"event-{event.code}", kind, lines())


@require_safe
@guards.event_view
def qr(request: HttpRequest, event: Event) -> HttpResponse:
    return links.qr_picture(_link(request, event))


@require_safe
@never_cache
@guards.event_view
def calendar(request: HttpRequest, event: Event) -> HttpResponse:
    if event.starts_at is None:
        return guards.unopened(request, _("This event has no starting time."), HTTPStatus.NOT_FOUND)
    # Calendars are shared and synchronised, so the site's invitation code stays out.
    address = urlsplit(_link(request, event).address)._replace(query="")
    return HttpResponse(
        calendar_file.write(event, event.starts_at, address.geturl(), address.hostname or ""),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="event-{event.code}.ics"'},
    )


@require_safe
@never_cache
def event_list(request: HttpRequest, template: str = "list") -> HttpResponse:
    if code := request.GET.get("club"):
        return _past_nights(request, code)
    user_id = request.user.pk
    own = list(event_queries.unfinished_of(user_id)[:LISTED]) if user_id else []
    context: dict[str, Any] = {
        "own": own,
        "events": [e for e in event_queries.listed()[:LISTED] if e not in own],
    }
    if user_id:
        context["entries"] = list(event_queries.finished_of(user_id)[:LISTED])
        played = [entry.event_id for entry in context["entries"]]
        organised = Event.objects.filter(organiser=user_id).exclude(pk__in=played)
        context["organised"] = list(event_queries.finished(organised)[:LISTED])
    return render(request, f"events/{template}.html", context)


def _past_nights(request: HttpRequest, code: str) -> HttpResponse:
    club = Club.objects.by_code_for(code, request.user.pk)
    if club is None or not Member.objects.of(club.pk, request.user.pk):
        raise PermissionDenied
    page = Paginator(night_queries.past(club.pk), LISTED).get_page(request.GET.get("page"))
    return render(request, "events/past_nights.html", {"club": club, "page": page})
