"""An event's terms. A name, rounds and hands are enough; an absent field means the default."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.texts import one_line
from games import rules
from games.features.clubs.models import Club
from games.features.events.models import Event
from games.features.events.organising import MOST_ROUNDS
from games.pages.fields import FormKey, RulesFields, Tick
from games.pages.house_rules import HOUSE_RULES
from games.plumbing import site_time
from games.rules import HOUSE_RULE_VALUES

MOST_HANDS = 30
MINUTES_A_HAND = 5
USUAL_HOUR = 20
FURTHEST = timedelta(days=365)


def _next_evening() -> str:
    now = timezone.localtime()
    day = now.date() + timedelta(days=now.hour >= USUAL_HOUR)
    return datetime.combine(day, time(USUAL_HOUR)).isoformat(timespec="minutes")


def _starting_time() -> str:
    return _("Starting time (%(zone)s time)") % {"zone": site_time.zone_name()}


class SiteTimeField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        """Django refuses these times too, in words for a programmer that `error_messages` cannot replace."""
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            text = _("The clocks change that night, so this time is skipped or comes twice. Choose another.")
            raise forms.ValidationError(text, error.code) from None


class EventFields(RulesFields):
    name = forms.CharField(label=_("Name of the event"), max_length=Event.NAME_LENGTH)
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, initial=3)
    hands = forms.IntegerField(label=_("Hands a round"), min_value=1, max_value=MOST_HANDS, initial=4)
    minutes = forms.IntegerField(
        label=_("Time limit of a round, in minutes"),
        help_text=_("No hand is dealt after it. Left empty, it is 5 minutes for each hand."),
        min_value=1,
        max_value=600,
        required=False,
    )
    starts_at = SiteTimeField(
        label=lazy(_starting_time, str)(),
        help_text=_("Left empty, it starts when you say."),
        required=False,
        input_formats=["%Y-%m-%dT%H:%M"],
        error_messages={"invalid": _("Write a time as in 2027-01-31 19:30.")},
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )

    def clean_name(self) -> str:
        if not (name := one_line(self.cleaned_data["name"])[: Event.NAME_LENGTH]):
            raise forms.ValidationError(self.fields["name"].error_messages["required"], "required")
        return name

    def clean_starts_at(self) -> datetime | None:
        at: datetime | None = self.cleaned_data["starts_at"]
        now = timezone.now()
        if at and not now - timedelta(minutes=1) <= at <= now + FURTHEST:
            raise forms.ValidationError(_("The starting time must be ahead, and within a year."))
        return at and at.astimezone(UTC)  # PostgreSQL refuses an offset of 16 hours or more.

    def terms(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        terms = {name: chosen[name] for name in ("name", "rounds", "hands", "turn_seconds", "starts_at")}
        minutes = chosen["minutes"] or MINUTES_A_HAND * chosen["hands"]
        return terms | {"minutes": minutes, "house_rules": self.house_rules(), "programs": chosen["programs"]}


class EventForm(EventFields):
    listed = forms.BooleanField(
        label=_("List it for everyone"),
        help_text=_("Otherwise only those with its link or code can find it."),
        required=False,
        widget=Tick,
    )

    form_key = FormKey()

    def clean(self) -> None:
        self.refuse_unknown_fields(_("An event has no setting “%(name)s”."))

    def has_more(self) -> bool:
        """Whether anything that is folded away was changed or is wrong."""
        return self.is_bound and bool(
            {*self.changed_data, *self.errors}
            - {"name", "rounds", "hands", "form_key", "preset", *HOUSE_RULE_VALUES}
        )


class NightForm(EventForm):
    """A club's event. What the club decides may be sent too, but must then be as the club has it."""

    club = forms.CharField(widget=forms.HiddenInput)
    weekly = forms.BooleanField(label=_("Repeat it every week"), required=False, widget=Tick)

    def __init__(self, club: Club, data: Any = None) -> None:
        initial = {"club": club.code, "name": _("Card night"), "starts_at": _next_evening}
        super().__init__(data, initial=initial)
        self.of_club = club
        clock: Any = self.fields["turn_seconds"]  # A club may play without one, and an event may not.
        clock.initial = (
            club.turn_seconds if str(club.turn_seconds) in clock.choices else settings.TURN_SECONDS
        )

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if self.cleaned_data["weekly"] and not self.cleaned_data["starts_at"]:
            self.add_error("starts_at", _("A weekly night needs a starting time."))
        if self.cleaned_data["listed"]:
            self.add_error(None, _("A club's night is only for its members, so it cannot be listed."))
        if self._differs_from_club():
            self.add_error(None, _("A night is played on its club's terms. A leader can change them there."))

    def _differs_from_club(self) -> bool:
        asked, own = rules.HouseRules.from_json(self.house_rules()), self.of_club.terms.house_rules
        sent = [rule.key for rule in HOUSE_RULES if self.data.get(rule.key) or self.data.get("preset")]
        if "programs" in self.data and self.cleaned_data["programs"] != self.of_club.programs:
            return True
        return any(getattr(asked, key) != getattr(own, key) for key in sent)

    def terms(self) -> dict[str, Any]:
        return super().terms() | {"weekly": self.cleaned_data["weekly"]}
