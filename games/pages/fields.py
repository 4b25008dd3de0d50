"""The fields that the forms of a table and of an event share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import rules
from games.pages.house_rules import HOUSE_RULES, SCORING
from games.play.terms import TURN_CHOICES

FOLDED_RULES = [rule for rule in HOUSE_RULES if rule is not SCORING]


class OneOf(forms.Field):
    """A row of choices. Without `required`, leaving it out means `initial`."""

    widget: Any = forms.RadioSelect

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


class RulesFields(forms.Form):
    """The time for a turn, the house rules, and whether programs may play."""

    programs = forms.BooleanField(
        label=_("Allow programs"),
        help_text=_("Bot accounts may play too. A hand with one counts for no rating or leaderboard."),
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

    def refuse_unknown_fields(self, message: StrOrPromise) -> None:
        """A misspelt rule must not be played as the default."""
        for key in sorted(set(self.data) - {*self.fields, "csrfmiddlewaretoken"})[:5]:
            self.add_error(None, message % {"name": Truncator(key).chars(40)})

    def house_rules(self) -> dict[str, str | bool]:
        return rules.HouseRules(**{rule.key: self.cleaned_data[rule.key] for rule in HOUSE_RULES}).to_json()

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[rule.key] for rule in FOLDED_RULES]

    def house_rules_changed(self) -> bool:
        return any(self[rule.key].value() != rule.options[0].text for rule in FOLDED_RULES)
