"""Opening a table. A stake and a number of seats are enough; an absent field means the default."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.amounts import AmountField
from accounts.models import User
from games import rules
from games.features.lobby import quick_play
from games.pages.fields import OneOf, RulesFields, Tick, remembered_rules
from games.play.table import BOT_STAKE_LIMIT
from games.play.terms import MAX_STAKE
from games.refusals import Refusal
from games.store import opening
from ledger import accounts

SEATS = (2, 3, 4)


class TableForm(RulesFields):
    allows_no_clock = True

    stake = AmountField(label=_("Stake, in chips a card"), min_value=1, max_value=MAX_STAKE)
    chips = OneOf(
        "chips",
        [("on", _("Chips")), ("off", _("The score alone"))],
        label=_("What you play for"),
        help_text=_("For the score, anyone can sit with just a name, and nobody goes broke."),
        initial="on",
        required=False,
    )
    seats = OneOf("seats", [(count, str(count)) for count in SEATS], label=_("Seats"), initial=SEATS[-1])
    private = forms.BooleanField(
        label=_("Private table"),
        help_text=_("It stays out of the lobby. Friends join by its link or code."),
        required=False,
        widget=Tick,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("chips") == "off":
            self.errors.pop("stake", None)
            self.cleaned_data["stake"] = 0
        self.check_clock(chips=self.cleaned_data.get("chips") == "on", private=self.cleaned_data["private"])
        self.refuse_unknown_fields(_("A table has no setting “%(name)s”."))

    def open_table(self, user: User) -> str:
        chosen = self.cleaned_data
        return opening.open_table(
            user.pk,
            stake=chosen["stake"],
            size=chosen["seats"],
            turn_seconds=chosen["turn_seconds"],
            house_rules=self.house_rules(),
            private=chosen["private"],
            programs=chosen["programs"],
        )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    balance = accounts.balance(user.pk)
    highest = min(balance // rules.MIN_STAKES, MAX_STAKE)
    suggested = min(quick_play.easy_stake(balance), highest or 1)
    initial: dict[str, object] = {
        "stake": suggested,
        "chips": "off" if user.is_guest else "on",
        "programs": user.is_bot,
    }
    if request.method != "POST":
        # The address has what a guest had chosen before they went to add a password.
        names_rules = request.GET.keys() & {"preset", *rules.HOUSE_RULE_VALUES}
        initial |= ({} if names_rules else remembered_rules(request)) | request.GET.dict()
    form = TableForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["programs"].disabled = user.is_bot
    if form.is_valid():
        try:
            code = form.open_table(user)
        except Refusal as refusal:
            form.add_error("stake" if refusal.code == "insufficient_funds" else None, refusal.message)
        else:
            form.remember(request)
            return redirect("table", code)
    chosen = {name: request.POST[name] for name in form.fields if name in request.POST}
    context = {
        "form": form,
        "chairs": [user, *[None] * (SEATS[-1] - 1)],
        "way_back": reverse("table_new", query=chosen),
        "stakes": [stake for stake in opening.LISTED_STAKES if stake <= highest],
        "limits": [
            (s.name, s.unit, min(balance // s.min_stakes, MAX_STAKE)) for s in rules.SCORINGS.values()
        ],
        "bot_stake_limit": BOT_STAKE_LIMIT,
    }
    return render(request, "lobby/new_table.html", context)
