"""Opening a table. A stake and a number of seats are enough; an absent field means the default."""

from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods
from django_stubs_ext import StrOrPromise

from accounts.amounts import AmountField
from accounts.models import User
from games import rules
from games.lobby import quick_play
from games.pages.house_rules import HOUSE_RULES, SCORING
from games.play.table import BOT_STAKE_LIMIT
from games.play.terms import MAX_STAKE, TURN_CHOICES
from games.refusals import Refusal
from games.store import opening
from ledger import accounts

SEATS = (2, 3, 4)
FOLDED_RULES = [rule for rule in HOUSE_RULES if rule is not SCORING]


class OneOf(forms.Field):
    """A row of choices. Without `required`, leaving it out means `initial`."""

    widget = forms.RadioSelect

    def __init__(self, name: str, labels: Iterable[tuple[Any, StrOrPromise]], **options: Any) -> None:
        super().__init__(**options)
        self.name = name
        self.choices = {str(value).lower(): (value, label) for value, label in labels}

    def prepare_value(self, value: Any) -> str:
        return str(self.initial if value in self.empty_values else value).strip().lower()

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values and self.required:
            return None
        if (text := self.prepare_value(value)) not in self.choices:
            raise forms.ValidationError(
                _("%(name)s cannot be “%(value)s”. It takes: %(choices)s."),
                "invalid_choice",
                {"name": self.name, "value": Truncator(value).chars(40), "choices": ", ".join(self.choices)},
            )
        return self.choices[text][0]


class Tick(forms.CheckboxInput):
    """Django's own reads any word but "false" as ticked."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return data.get(name, "").strip().lower() not in ("", "0", "off", "no", "false")


class TableForm(forms.Form):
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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        times = sorted({*TURN_CHOICES, settings.TURN_SECONDS})
        self.fields["turn_seconds"] = OneOf(
            "turn_seconds",
            [(seconds, _("%(seconds)s s") % {"seconds": seconds}) for seconds in times],
            label=_("Time for a turn"),
            initial=settings.TURN_SECONDS,
            required=False,
        )
        for rule in HOUSE_RULES:
            self.fields[rule.key] = OneOf(
                rule.key,
                [(option.value, option.label) for option in rule.options],
                label=rule.title,
                help_text=rule.explanation,
                initial=rule.options[0].value,
                required=False,
            )

    def clean(self) -> None:
        if self.cleaned_data.get("chips") == "off":
            self.errors.pop("stake", None)
            self.cleaned_data["stake"] = 0
        # A misspelt rule must not open a table with the default in its place.
        for key in sorted(set(self.data) - {*self.fields, "csrfmiddlewaretoken"})[:5]:
            self.add_error(None, _("A table has no setting “%(name)s”.") % {"name": Truncator(key).chars(40)})

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[rule.key] for rule in FOLDED_RULES]

    def house_rules_changed(self) -> bool:
        return any(self[rule.key].value() != rule.options[0].text for rule in FOLDED_RULES)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    balance = accounts.balance(user.pk)
    highest = min(balance // rules.MIN_STAKES, MAX_STAKE)
    suggested = min(quick_play.easy_stake(balance), highest or 1)
    initial = {"stake": suggested, "chips": "off" if user.is_guest else "on"}
    form = TableForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            code = opening.open_table(
                user.pk,
                stake=chosen["stake"],
                size=chosen["seats"],
                turn_seconds=chosen["turn_seconds"],
                house_rules={rule.key: chosen[rule.key] for rule in HOUSE_RULES},
                private=chosen["private"],
            )
        except Refusal as refusal:
            form.add_error("stake" if refusal.code == "insufficient_funds" else None, refusal.message)
        else:
            return redirect("table", code)
    context = {
        "form": form,
        "stakes": [stake for stake in opening.LISTED_STAKES if stake <= highest],
        "scorings": SCORING.options,
        "limits": [
            (s.name, s.unit, min(balance // s.min_stakes, MAX_STAKE)) for s in rules.SCORINGS.values()
        ],
        "bot_stake_limit": BOT_STAKE_LIMIT,
    }
    return render(request, "site/new_table.html", context)
