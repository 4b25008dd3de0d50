"""A player's hands, with their filters and the chart."""

from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import names
from accounts.amounts import AmountField
from accounts.models import User
from games.features.events import event_queries
from games.features.history import outcomes, played_hands, wallet_chart
from games.pages import memos
from games.pages.house_rules import SCORING
from games.pages.ranges import DaysForm, PageForm
from games.play.terms import MAX_STAKE

LATEST_EVENTS = 3
NO_SUCH_CHOICE = {"invalid_choice": _("“%(value)s” is not one of the choices.")}


class FilterForm(DaysForm):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )
    stake = AmountField(label=_("Stake"), min_value=0, max_value=MAX_STAKE, required=False)
    scoring = forms.ChoiceField(
        label=SCORING.title,
        choices=[("", _("Any")), *((option.text, option.label) for option in SCORING.options)],
        required=False,
        error_messages=NO_SUCH_CHOICE,
    )
    outcome = forms.ChoiceField(
        label=_("Outcome"),
        choices=[("", _("Any")), *outcomes.LABELS.items()],
        required=False,
        error_messages=NO_SUCH_CHOICE,
    )
    event = forms.ChoiceField(
        label=_("Event"),
        choices=[("", _("Any")), *((event, memos.MEMOS[event]) for event in played_hands.EVENTS)],
        required=False,
        error_messages=NO_SUCH_CHOICE,
    )

    def __init__(self, user: User, data: QueryDict) -> None:
        super().__init__(data)
        self.user = user

    def clean_opponent(self) -> Q | None:
        if not (text := self.cleaned_data["opponent"]):
            return None
        if found := played_hands.opponents_called(text, self.user):
            return found
        message = _("No player is called “%(name)s”. Try a part of the name.")
        raise forms.ValidationError(message, "unknown", {"name": Truncator(text).chars(names.MAX_LENGTH)})

    def filters(self) -> dict[str, Any]:
        chosen = {
            name: self.cleaned_data[name] for name in ("opponent", "stake", "scoring", "outcome", "event")
        }
        return chosen | {"between": self.between()}


@require_safe
@login_required
def history_page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form, cursors = FilterForm(user, request.GET), PageForm(request.GET)
    context: dict[str, Any] = {"form": form, "cursors": cursors}
    if form.is_valid() and cursors.is_valid():
        page = context["page"] = played_hands.page(
            played_hands.hands_of(user, **form.filters()), **cursors.cleaned_data
        )
        context["lines"] = played_hands.lines(user, page.rows)
        if not form.has_changed():
            context["chart"] = None if user.is_guest else wallet_chart.of(played_hands.hands_of(user))
        if not (form.has_changed() or cursors.has_changed()):
            context["entries"] = event_queries.finished_of(user.pk)[:LATEST_EVENTS]
    return render(request, "history/history.html", context)
