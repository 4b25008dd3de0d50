"""What a leader does to a season. Each page shows what will happen before its button does it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from games.features.clubs.models import Member
from games.features.clubs.seasons import ending, passing_on, season_queries, taking_in
from games.features.clubs.seasons.forms import PassOnForm, SheetForm
from games.features.clubs.seasons.models import HeadToHead, SeasonTotal
from games.features.clubs.seasons.views import pages
from games.features.clubs.views import guards
from games.features.sheets import sheet_queries
from games.models import Phase
from games.refusals import Refusal

SHEETS_OFFERED = 10

form_page = require_http_methods(["GET", "HEAD", "POST"])


def _check_leader(member: Member) -> None:
    if not member.is_leader:
        raise PermissionDenied


@form_page
@guards.members_only
def end_season(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    _check_leader(member)
    club, season = member.club, pages.find(member, number)
    if request.method == "POST" and not season.ended_at:
        try:
            ending.end_season(club.pk, member.user, number)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            done = _("Season %(ended)s has ended, and season %(next)s has begun.")
            messages.success(request, done % {"ended": number, "next": number + 1})
    if request.method == "POST" or season.ended_at:
        return redirect("season", club.code, number)
    context = {
        "podium": season_queries.podium(season_queries.standings(season)),
        "in_play": club.tables.open().filter(phase__in=(Phase.PLAYING, Phase.SETTLING)).exists(),
    }
    return render(request, "clubs/seasons/end.html", pages.about(member, season) | context)


@form_page
@guards.members_only
def take_in_sheet(request: HttpRequest, member: Member) -> HttpResponse:
    _check_leader(member)
    form = SheetForm(request.POST if request.method == "POST" else None)
    season = season_queries.latest(member.club_id)
    if form.is_valid():
        try:
            hands = taking_in.take_in(member.club_id, member.user, form.cleaned_data["sheet"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            added = ngettext("%(count)s hand was added.", "%(count)s hands were added.", hands)
            messages.success(request, added % {"count": hands} if hands else _("This sheet counts already."))
            return redirect("season", member.club.code, season.number)
    sheets = taking_in.recent_sheets(member.user_id)[:SHEETS_OFFERED]
    context = {
        "form": form,
        "sheets": [(sheet, sheet_queries.ranking(sheet)) for sheet in sheets],
        "days": taking_in.DAYS,
    }
    return render(request, "clubs/seasons/take_in.html", pages.about(member, season) | context)


@form_page
@guards.members_only
def pass_on(request: HttpRequest, member: Member) -> HttpResponse:
    """With both people in its address it shows their results, and asks whether to go on."""
    _check_leader(member)
    data = request.POST if request.method == "POST" else request.GET if "new" in request.GET else None
    form, season = PassOnForm(member, data, initial=request.GET.dict()), season_queries.latest(member.club_id)
    context = pages.about(member, season) | {"form": form}
    if form.is_valid():
        old, new = form.cleaned_data["old"], form.cleaned_data["new"]
        try:
            if request.method == "POST":
                passing_on.pass_on(member.club_id, member.user, old, new)
                done = _("%(new)s now has the membership and the results of %(old)s.")
                messages.success(request, done % {"old": old.name, "new": new.name})
                return redirect("season", member.club.code, season.number)
            passing_on.check(member.club_id, member.user, old, new)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            totals = {t.user_id: t for t in SeasonTotal.objects.filter(season=season, user__in=[old, new])}
            context |= {
                "old": old,
                "new": new,
                "pair": [(user, totals.get(user.pk, SeasonTotal())) for user in (old, new)],
                "have_met": HeadToHead.objects.filter(season=season, user=old, other=new).exists(),
            }
    return render(request, "clubs/seasons/pass_on.html", context)
