"""The topics, in the order in which the help page lists them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class HelpTopic(NamedTuple):
    title: StrOrPromise
    art: str  # its picture's name


# The key names a topic's address and its template.
TOPICS = {
    "table": HelpTopic(_("Playing at the table"), "table"),
    "guests": HelpTopic(_("Guests and passwords"), "lock"),
    "chips": HelpTopic(_("Chips and fair deals"), "wallet"),
    "clubs": HelpTopic(_("Clubs and seasons"), "club"),
    "events": HelpTopic(_("Events and nights"), "cup"),
    "friends": HelpTopic(_("Friends and blocking"), "friends"),
    "daily": HelpTopic(_("Daily deal"), "daily"),
    "ladder": HelpTopic(_("The ladder"), "ladder"),
    "practice": HelpTopic(_("Practice and review"), "lesson"),
    "ratings": HelpTopic(_("Ratings and boards"), "podium"),
    "data": HelpTopic(_("Your data"), "history"),
}
