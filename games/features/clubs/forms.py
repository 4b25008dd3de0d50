"""A club's forms. A name is enough to found one, and its terms are those of the table's form."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.texts import TextField
from games.features.clubs.models import Club
from games.features.lobby.views.new_table import TableForm
from games.pages.fields import FormKey, Tick, initial_rules
from games.play.table import Terms
from games.rules import HOUSE_RULE_VALUES
from games.store import opening


class ClubFields(TableForm):
    name = TextField(label=_("Name of the club"), max_length=Club.NAME_LENGTH)
    needs_approval = forms.BooleanField(
        label=_("A leader approves each new member"),
        help_text=_("Otherwise anyone who has the link can join."),
        required=False,
        widget=Tick,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["seats"].required = False
        # A stake that is sent without `chips` must not be dropped in silence.
        self.fields["chips"].initial = "on" if self.data.get("stake") else "off"
        self.fields["stake"].initial = opening.LISTED_STAKES[0]

    def clean(self) -> None:
        self.cleaned_data["private"] = True
        super().clean()

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        terms = opening.checked_terms(
            chosen["stake"], chosen["seats"], chosen["turn_seconds"], self.house_rules()
        )
        return terms.but(programs=chosen["programs"])

    def has_wrong_terms(self) -> bool:
        return bool(self.errors.keys() - {"name", "pinned", "__all__"})


class NewClubForm(ClubFields):
    form_key = FormKey()


class SettingsForm(ClubFields):
    pinned = TextField(
        label=_("Pinned message"),
        help_text=_("Members see it at the top of the club's page."),
        max_length=Club.PINNED_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    seen = forms.Field(required=False, widget=forms.HiddenInput)  # the settings from which it was drawn

    def __init__(self, club: Club, data: Any, changes: Mapping[str, Any] | None = None) -> None:
        shown = {**club.all_settings(), **(changes or {})}
        initial = {
            name: shown[name] for name in ("name", "pinned", "needs_approval", "programs", "turn_seconds")
        }
        initial |= {"seats": shown["size"], "seen": urlencode(club.all_settings())}
        initial |= initial_rules({key: shown[key] for key in HOUSE_RULE_VALUES})
        initial |= {"chips": "on", "stake": shown["stake"]} if shown["stake"] else {"chips": "off"}
        if data is not None and not data.get("seen"):  # The page sends every field, but a script may not.
            data = _left_out(initial, data) | data.dict()
        super().__init__(data, initial=initial)

    def changes(self) -> dict[str, Any]:
        """The settings that the leader made different from those that they saw."""
        wanted = Club(**{name: self.cleaned_data[name] for name in ("name", "pinned", "needs_approval")})
        wanted.terms = self.terms()
        seen = dict(parse_qsl(self.cleaned_data["seen"], keep_blank_values=True))
        return {name: value for name, value in wanted.all_settings().items() if str(value) != seen.get(name)}


def _left_out(present: Mapping[str, Any], sent: Mapping[str, Any]) -> dict[str, str]:
    """The settings that stay as they are. A preset replaces the single rules, and a stake turns chips on."""
    replaced = {
        *sent,
        *(HOUSE_RULE_VALUES if "preset" in sent else ()),
        *(["chips"] if "stake" in sent else ()),
    }
    kept = {name: value for name, value in present.items() if name not in replaced}
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in kept.items()
    }
