"""The first page: a welcome for visitors, and the lobby for players."""

import time

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.amounts import format_amount
from accounts.models import User
from accounts.own_site.models import SiteSettings
from accounts.post_only import post_only
from games import rules
from games.features.lobby import listing, relief, table_rows
from games.features.lobby.views import lobby_parts, play
from games.models import Participant, Table
from games.pages import viewer
from games.pages.buttons import button_action
from games.protocol.commands import Leave, Sit
from games.refusals import Refusal
from games.store import seats
from games.store.commands import carry_out

OFFER_AFTER_HANDS = 3
OFFERED_ON = "password_offered_on"  # a key in the session


@require_safe
@never_cache
def lobby_page(request: HttpRequest) -> HttpResponse:
    return show(request)


def show(request: HttpRequest, code_error: str = "") -> HttpResponse:
    user = request.user
    if not user.is_authenticated:
        return render(request, "lobby/welcome.html", {"code_error": code_error} | play.bot_choices(request))
    site, own = SiteSettings.of(request), viewer.of(request)
    # A guest who taps Sit is asked for a password, and then has the welcome chips.
    funds = site.welcome if user.is_guest else own.balance
    context = {
        "tables": [table_rows.draw(table, user, funds) for table in listing.tables()],
        "blank_row": table_rows.draw(None, user, funds),
        "funds": funds,
        "turn_seconds": settings.TURN_SECONDS,
        "point_scorings": " ".join(name for name, one in rules.SCORINGS.items() if one.unit == "points"),
        **play.bot_choices(request),
        "offers_password": user.is_guest and _is_time_to_offer(request, user),
        "code_error": code_error,
        "hears_announcements": True,
    }
    return render(request, "lobby/lobby.html", context | lobby_parts.context(request, user))


def _is_time_to_offer(request: HttpRequest, guest: User) -> bool:
    """Once a guest has hands worth keeping, and then no more than once a day."""
    today = timezone.localdate().isoformat()
    if request.session.get(OFFERED_ON) == today:
        return False
    if not Participant.objects.filter(user=guest, number__gte=OFFER_AFTER_HANDS).exists():
        return False
    request.session[OFFERED_ON] = today
    return True


@require_safe
@never_cache
def my_table(request: HttpRequest) -> HttpResponse:
    """For any page to ask whether it is the player's turn, without counting as present at the table."""
    user_id = request.user.pk
    found = seats.whereabouts(user_id) if user_id else seats.Whereabouts()
    turn = {"table": found.table, "your_turn": found.your_turn, "deadline": found.deadline}
    return JsonResponse({"user": user_id, **turn, "now": time.time()})


@post_only
@button_action
def sit(request: HttpRequest, user: User, code: str) -> HttpResponse:
    code = _known(code)
    if seats.table_of(user.pk, or_claim=True) != code:
        carry_out(code, user.pk, Sit())
    return redirect("table", code)


@post_only
@button_action
def leave(request: HttpRequest, user: User, code: str) -> HttpResponse:
    # A hand dealt since the page was drawn is not thrown away.
    carry_out(_known(code), user.pk, Leave(after_hand=True))
    return redirect("lobby")


@post_only
@button_action
def claim_relief(request: HttpRequest, user: User) -> HttpResponse:
    chips = format_amount(relief.claim(user))
    messages.success(request, _("%(chips)s chips are in your wallet. Good luck!") % {"chips": chips})
    return redirect("lobby")


def _known(code: str) -> str:
    table = Table.objects.by_code(code)
    if table is None:
        raise Refusal("no_such_table")
    return table.code
