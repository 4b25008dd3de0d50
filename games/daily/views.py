"""A day's page: the way in, the player's results, the board and the seed."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.own_site.models import SiteSettings
from games.daily import board, days, results, trying
from games.models import DailyDeal, DailyTry, Phase
from games.pages.buttons import button_action, detour, take_tap
from games.play import series

EARLIER_DAYS = 7


def _find(day: str) -> DailyDeal:
    deal = days.find(day)
    if deal is None:
        raise Http404
    return deal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def day_page(request: HttpRequest, day: str = "") -> HttpResponse:
    today, tomorrow = days.current()
    deal = _find(day) if day else today
    if deal.day > today.day:
        raise Http404
    if request.method == "POST":
        if not request.user.is_authenticated:
            return detour(request, "account_guest", request.path)
        return _play(request, deal=deal)
    if request.user.is_authenticated and take_tap(request):
        return render(request, "site/resume.html", {"label": _("Daily deal"), "tapped": True})
    return render(request, "daily/day.html", _context(request, deal) | {"tomorrow": tomorrow})


@button_action
def _play(request: HttpRequest, user: User, deal: DailyDeal) -> HttpResponse:
    code = trying.seat(user.pk, deal)
    if code is None:
        return redirect("daily_day", deal.day)
    # With ?start the page gets ready by itself. A program gets the plain address, as from /tables/new/.
    in_browser = "text/html" in request.headers.get("Accept", "")
    return redirect(reverse("table", args=[code], query={"start": 1} if in_browser else None))


def _context(request: HttpRequest, deal: DailyDeal) -> dict[str, Any]:
    user_id, standings = request.user.pk, board.of(deal.day, request.user.pk)
    earlier = list(
        DailyDeal.objects.filter(day__lt=deal.day)
        .order_by("-day")
        .values_list("day", flat=True)[:EARLIER_DAYS]
    )
    found = DailyTry.objects.filter(user=user_id, deal__in=[deal.day, *earlier]).select_related("table")
    tries = {own.deal_id: own for own in found} if user_id else {}
    own = tries.get(deal.day)
    context: dict[str, Any] = {
        "deal": deal,
        "deals": series.DEALS,
        "board": standings,
        "own": own,
        "stopped": own and not own.finished_at and own.table.phase == Phase.CLOSED,
        "streak": results.standing(user_id).streak if user_id else 0,
        "earlier": [(day, tries.get(day)) for day in earlier],
    }
    if own and own.finished_at:
        context["lines"], context["total"] = results.lines(own, deal, standings)
        link = request.build_absolute_uri(
            reverse("daily_day", args=[deal.day]) if deal.is_over else reverse("daily")
        )
        text = results.to_share(own, standings, SiteSettings.of(request).short_name)
        context["to_share"] = f"{text}\n{link}"
    return context


@require_safe
@never_cache
def day_data(request: HttpRequest, day: str) -> HttpResponse:
    deal = _find(day)
    standings, seed = board.of(deal.day), deal.revealed_seed
    data = {
        "day": str(deal),
        "commitment": deal.commitment,
        "committed_at": timezone.localtime(deal.committed_at).isoformat(timespec="seconds"),
        "server_seed": seed,
        "seeds": seed and [series.seeds_of(seed, str(deal), n + 1) for n in range(series.DEALS)],
        "players": standings.players,
        "board": [
            {"place": place, "name": entry.user.name, "net": entry.net} for place, entry in standings.rows
        ],
    }
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})
