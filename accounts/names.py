"""Usernames: how one is written, when two are the same, and how one is searched for."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import texts, tones

BACK_OFFICE = "office"  # the one place in which a closed account keeps its mark
MAX_LENGTH = 40
PUNCTUATION = " _.-"
# The Icelandic eth looks exactly like Đ, and some keyboards type it instead.
LOOKALIKES = str.maketrans("Ðð", "Đđ")


def tidy(text: str) -> str:
    """The name as it is stored and shown: composed letters and single inner spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(LOOKALIKES).split())


def spelling(text: str) -> str:
    """Equal for a name in any letter case or Unicode form."""
    return unicodedata.normalize("NFC", tidy(text).casefold())


def key(text: str) -> str:
    """Equal for all spellings of one name, such as Hòa and HOÀ. Bình and Bính are two people."""
    return tones.on_second_letter(spelling(text))


def searchable(text: str) -> str:
    """Lower case without diacritics: "Đặng Bình" is "dang binh"."""
    letters = unicodedata.normalize("NFD", spelling(text).replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def shown(username: str, closed: bool, place: str = "") -> str:
    if not closed:
        return username
    words = _("(closed account)")
    return f"{closed_mark(username, place)} {words}" if place else words


def closed_mark(username: str, place: str) -> str:
    """Tells closed accounts apart in one place.

    It differs in the next, or whoever had played one hand with the person could pick out all their others.
    It is keyed, because these usernames give away the order of signing up.
    """
    keyed = salted_hmac("accounts.closed", f"{place} {username}", algorithm="sha256")
    return "#" + keyed.hexdigest()[:5].upper()


def marked(name: str, is_bot: bool) -> str:
    return _("%(name)s (program)") % {"name": name} if is_bot else name


def validate(text: str) -> None:
    name = tidy(text)
    if len(name) > MAX_LENGTH:
        message = _("A username has at most %(limit)d characters.")
        raise ValidationError(message, "too_long", {"limit": MAX_LENGTH})
    for character in name:
        # Latin letters only: a Cyrillic "а" would let one player pass for another.
        is_letter = character.isalpha() and unicodedata.name(character, "").startswith("LATIN ")
        if not (is_letter or character in "0123456789" or character in PUNCTUATION):
            shown = (
                character
                if character.isprintable() and texts.one_line(character)
                else f"U+{ord(character):04X}"
            )
            message = _("A username cannot contain “%(character)s”. Use letters, digits, spaces and _ . -")
            raise ValidationError(message, "invalid", {"character": shown})
    if not name.strip(PUNCTUATION):
        raise ValidationError(_("A username needs at least one letter or digit."), "invalid")
