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
from games.features.daily import daily_board, daily_results, daily_tries, days, seen_cookie
from games.features.daily.models import DailyDeal, DailyTry, ReplacedSeed, Unranked
from games.models import Phase
from games.pages import links
from games.pages.buttons import button_action, detour, take_tap
from games.play import series

EARLIER_DAYS = 7


def _find(day: str, latest: DailyDeal) -> DailyDeal:
    deal = days.find(day, latest.day)
    if deal is None:
        raise Http404
    return deal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def day_page(request: HttpRequest, day: str = "") -> HttpResponse:
    today, tomorrow = days.current()
    deal = _find(day, latest=today) if day else today
    if request.method == "POST":
        if not request.user.is_authenticated:
            return detour(request, "account_guest", request.path)
        return _play(request, deal=deal)
    if request.user.is_authenticated and take_tap(request):
        return render(request, "site/resume.html", {"label": _("Daily deal"), "tapped": True})
    context = _context(request, deal)
    response = render(request, "daily/day.html", context | {"tomorrow": tomorrow})
    if context["own"]:  # They may have begun it in another browser, and can see its cards from here.
        seen_cookie.remember(response, deal)
    return response


@button_action
def _play(request: HttpRequest, user: User, deal: DailyDeal) -> HttpResponse:
    code = daily_tries.seat(user.pk, deal, seen=seen_cookie.has_seen(request, deal))
    if code is None:
        return redirect("daily_day", deal.day)
    # With ?start the page gets ready by itself. A program gets the plain address, as from /tables/new/.
    in_browser = "text/html" in request.headers.get("Accept", "")
    response = redirect(reverse("table", args=[code], query={"start": 1} if in_browser else None))
    seen_cookie.remember(response, deal)
    return response


def _context(request: HttpRequest, deal: DailyDeal) -> dict[str, Any]:
    user_id, standings = request.user.pk, daily_board.of(deal.day, request.user.pk, draw=deal.draw)
    earlier = list(
        DailyDeal.objects.filter(day__lt=deal.day)
        .order_by("-day")
        .values_list("day", flat=True)[:EARLIER_DAYS]
    )
    found = DailyTry.objects.current().filter(user=user_id, deal__in=[deal.day, *earlier])
    tries = {own.deal_id: own for own in found.select_related("table")} if user_id else {}
    own = tries.get(deal.day)
    context: dict[str, Any] = {
        "deal": deal,
        "deals": series.DEALS,
        "board": standings,
        "own": own,
        "nets": [*(own.nets if own else ()), *[None] * series.DEALS][: series.DEALS],
        "stopped": own and not own.finished_at and own.table.phase == Phase.CLOSED,
        "streak": daily_results.standing(user_id).streak if user_id else 0,
        "earlier": [(day, tries.get(day)) for day in earlier],
        "repeat": not deal.shown
        and (own.unranked == Unranked.REPEAT if own else seen_cookie.has_seen(request, deal)),
        "replaced": _replaced(deal, user_id),
    }
    context["causes"] = {old.cause for old, _board in context["replaced"]}
    if user_id and deal.shown and not own:
        context["in_the_way"] = daily_tries.past_days_in_the_way(user_id)
    if own and own.finished_at:
        context["lines"], context["total"] = daily_results.lines(own, deal, standings)
        link = context["link"] = links.to_share(
            request, reverse("daily_day", args=[deal.day]) if deal.shown else reverse("daily")
        )
        text = daily_results.to_share(own, standings, SiteSettings.of(request).short_name)
        context["to_share"] = f"{text}\n{link}"
    return context


def _replaced(deal: DailyDeal, viewer_id: int | None = None) -> list[tuple[ReplacedSeed, daily_board.Board]]:
    """The day's earlier seeds, each with the board of those who finished it while it was secret."""
    seeds = deal.replaced.order_by("draw") if deal.draw > 1 else ()
    return [(old, daily_board.of(deal.day, viewer_id, draw=old.draw)) for old in seeds]


@require_safe
@never_cache
def day_data(request: HttpRequest, day: str) -> HttpResponse:
    _today, tomorrow = days.current()
    deal = _find(day, latest=tomorrow)
    data = {"day": str(deal)} | _seed_data(deal, deal.revealed_seed, daily_board.of(deal.day, draw=deal.draw))
    data["replaced"] = [_seed_data(old, old.server_seed, standings) for old, standings in _replaced(deal)]
    return JsonResponse(data, json_dumps_params={"ensure_ascii": False})


def _seed_data(
    drawn: DailyDeal | ReplacedSeed, seed: str | None, standings: daily_board.Board
) -> dict[str, Any]:
    return {
        "commitment": drawn.commitment,
        "committed_at": timezone.localtime(drawn.committed_at).isoformat(timespec="seconds"),
        "server_seed": seed,
        "seeds": seed and [series.seeds_of(seed, str(standings.day), n + 1) for n in range(series.DEALS)],
        "players": standings.players,
        "board": [
            {"place": place, "name": entry.user.name, "net": entry.net} for place, entry in standings.rows
        ],
    }
