"""The site's settings. Two people may change different ones at once, but not the same one unawares."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from accounts.own_site.models import SiteSettings
from backoffice.actions.log import StaffRequest, logged
from backoffice.models import Action, StaffAction
from games.refusals import Refusal

SECRET = "invitation_code"  # Every role reads the log, so it holds only that this one changed.


class ChangedMeanwhile(Exception):
    def __init__(self, values: dict[str, object]) -> None:
        self.values = values


def change(asked: StaffRequest, seen: Mapping[str, object], wanted: Mapping[str, object]) -> StaffAction:
    """Stores what differs between the values that the form showed and those that it sent."""
    with logged(asked, Action.CHANGE_SETTINGS) as entry:
        row = SiteSettings.objects.select_for_update().get_or_create(pk=1)[0]
        edited = {name: new for name, new in wanted.items() if new not in (seen[name], getattr(row, name))}
        before = {name: getattr(row, name) for name in edited}
        if theirs := {name: value for name, value in before.items() if value != seen[name]}:
            raise ChangedMeanwhile(theirs)
        if not edited:
            raise Refusal("no_change", _("Nothing was changed."))
        for name, value in edited.items():
            setattr(row, name, value)
        if row.needs_code and not row.invitation_code:
            raise Refusal("no_code", _("Joining by invitation needs an invitation code."))
        row.announcement_number += "announcement" in edited
        row.save()
        entry.details = {
            "settings": [[name] if name == SECRET else [name, before[name], edited[name]] for name in edited]
        }
    return entry
