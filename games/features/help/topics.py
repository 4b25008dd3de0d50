"""The topics, in the order in which the help page lists them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class HelpTopic(NamedTuple):
    title: StrOrPromise
    summary: StrOrPromise
    art: str  # its picture's name


# The key names a topic's address and its template.
TOPICS = {
    "table": HelpTopic(_("Playing at the table"), _("Starting, inviting and leaving"), "table"),
    "guests": HelpTopic(_("Guests and passwords"), _("Keeping your name"), "lock"),
    "chips": HelpTopic(
        _("Chips and fair deals"), _("Where chips come from, and who sees your cards"), "wallet"
    ),
    "clubs": HelpTopic(_("Clubs and seasons"), _("One link for your people"), "club"),
    "events": HelpTopic(_("Events and nights"), _("Entering one, or running one"), "cup"),
    "friends": HelpTopic(_("Friends and blocking"), _("Following, inviting and reporting"), "friends"),
    "daily": HelpTopic(_("Daily deal"), _("The same cards for everyone"), "daily"),
    "ladder": HelpTopic(_("The ladder"), _("Matches against named bots"), "ladder"),
    "practice": HelpTopic(_("Practice and review"), _("Learning from your mistakes"), "lesson"),
    "ratings": HelpTopic(_("Ratings and boards"), _("What counts, and why"), "podium"),
    "data": HelpTopic(_("Your data"), _("Who sees it, and how to take it away"), "history"),
}
