"""Whom somebody means by a name that they type, perhaps without its diacritics."""

from typing import Any, NamedTuple

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from accounts.texts import one_line

MOST_MATCHES = 20


class Found(NamedTuple):
    name: str
    exact: User | None
    others: list[User]  # whose whole name differs from the typed one only in its diacritics

    @property
    def players(self) -> list[User]:
        return [*filter(None, [self.exact]), *self.others]

    @property
    def meant(self) -> User | None:
        """None if it would be a guess: "Binh" may be Bình or Bính, and "Bính" is not Bình."""
        if names.spelling(self.name) != names.searchable(self.name):
            return self.exact
        return self.players[0] if len(self.players) == 1 else None

    @property
    def doubt(self) -> str:
        """Why nobody is `meant`."""
        values = {"name": Truncator(self.name).chars(names.MAX_LENGTH)}
        if not self.players:
            return _("No player is called “%(name)s”. Type the whole name.") % values
        values["names"] = ", ".join(player.name for player in self.players)
        return _("Whom do you mean by “%(name)s”: %(names)s?") % values


def find(text: str) -> Found:
    name = one_line(text)
    exact = User.objects.by_name(name)
    alike = User.objects.filter(search_name=names.searchable(name), closed_at=None, is_active=True)
    others = alike.exclude(pk=exact.pk) if exact else alike
    return Found(name, None if exact and exact.is_closed else exact, [*others.order_by("pk")[:MOST_MATCHES]])


class PlayerField(forms.CharField):
    """A player to look at. Empty is None. The page offers `others`, who may have been meant instead."""

    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"})

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.others: list[User] = []

    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        found = find(name)
        player = found.exact or found.meant
        self.others = [other for other in found.others if other != player]
        if player is None:
            raise forms.ValidationError(found.doubt, "unknown")
        return player
