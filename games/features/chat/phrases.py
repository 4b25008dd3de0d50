"""The quick phrases in words, for pages that the server draws. The table has its own in chat.js."""

from django.utils.translation import gettext_lazy as _

from games.features.chat.models import ChatMessage

PHRASES = {
    "hello": _("Hello, everyone!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "hurry": _("Hurry up, please"),
    "ouch": _("Ouch!"),
    "thanks": _("Thanks!"),
    "one_more": _("One more hand?"),
    "bye": _("Bye!"),
}


def words_of(message: ChatMessage) -> str:
    return str(PHRASES.get(message.phrase, message.text))
