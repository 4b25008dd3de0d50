"""One tap to a hand, with people or with bots. A visitor's tap is kept while they sign up."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games import rules
from games.lobby import quick_play
from games.models import Table
from games.pages.buttons import button_action
from games.store import opening, seats
from ledger import accounts

LEVELS = {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard")}
DEFAULT_LEVEL = "normal"
# Keys in the session.
LAST_LEVEL = "bot_level"
INTENT = "intent"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play_now(request: HttpRequest) -> HttpResponse:
    return _after_sign_up(request, _seat_with_people, {"label": _("Play now")})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play_bots(request: HttpRequest) -> HttpResponse:
    level = request.POST.get("level")
    if level in LEVELS:
        request.session[LAST_LEVEL] = level
    page = {"label": _("Play with bots"), "level": request.session.get(LAST_LEVEL, DEFAULT_LEVEL)}
    return _after_sign_up(request, _seat_with_bots, page)


def _after_sign_up(
    request: HttpRequest, seat: Callable[[HttpRequest], HttpResponse], page: dict[str, object]
) -> HttpResponse:
    if not request.user.is_authenticated:
        if request.method == "POST":
            request.session[INTENT] = request.path
        return redirect_to_login(request.path, reverse("account_signup"))
    # Only a tap made here lets the page send its form by itself: a link from elsewhere seats nobody.
    tapped = request.session.pop(INTENT, None) == request.path
    if request.method == "POST":
        return seat(request)
    return render(request, "site/resume.html", {**page, "tapped": tapped})


@button_action
def _seat_with_people(request: HttpRequest, user: User) -> HttpResponse:
    if (code := seats.table_of(user.pk)) and not seats.give_up_loose_seat(user.pk):
        return redirect("table", code)
    table = Table.objects.get(code=quick_play.with_people(user.pk))
    # With ?quick the page gets ready by itself. A stake that could take the whole wallet is seen first.
    is_safe = table.stake <= max(accounts.balance(user.pk) // rules.WAGER_STAKES, opening.LISTED_STAKES[0])
    return redirect(reverse("table", args=[table.code], query={"quick": 1} if is_safe else None))


@button_action
def _seat_with_bots(request: HttpRequest, user: User) -> HttpResponse:
    code = quick_play.with_bots(user.pk, request.POST.get("level", DEFAULT_LEVEL))
    return redirect(reverse("table", args=[code], query={"start": 1}))
