"""Names that would let a player pass for the site or its staff."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names

# Refused even beside other words or a number: "Admin Tuấn", "admin2".
TITLES = ("admin", "administrator", "quản trị viên", "ban quản trị", "điều hành viên", "kiểm duyệt viên")
# Refused as a whole name.
WHOLE_NAMES = (
    *("moderator", "superuser", "staff", "support", "cashier", "system", "tiến lên"),
    *("quản trị", "quản lý", "quản lí", "điều hành", "nhân viên", "hỗ trợ", "thủ quỹ", "hệ thống"),
)
LOOKALIKES = str.maketrans("01l345789", "oiieastbg")
# Unicode names an odd letter after its plain one: LATIN LETTER SMALL CAPITAL A, LATIN SMALL LETTER DOTLESS I.
PLAIN_LETTER = re.compile(r"LATIN .*? ([A-Z]|ALPHA|IOTA)(?: WITH .*| BAR)?")


def validate(name: str) -> None:
    if is_reserved(name):
        raise ValidationError(_("That name is kept for the site's staff. Please choose another."), "reserved")


def is_reserved(name: str) -> bool:
    words = re.split(f"[{names.PUNCTUATION}]+", names.searchable(name))
    runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
    if {_outline(title) for title in TITLES} & {_outline(text) for run in runs for text in _unnumbered(run)}:
        return True
    # Other diacritics make another Vietnamese word: Quân Trí is somebody's name.
    return any(
        _outline(name) == _outline(word) and (word.isascii() or _marks(name) <= _marks(word))
        for word in WHOLE_NAMES
    )


def _unnumbered(text: str) -> tuple[str, ...]:
    """As it is too, since a digit at either end may stand for a letter."""
    digits = "0123456789"
    return text, text.lstrip(digits), text.rstrip(digits), text.strip(digits)


def _outline(text: str) -> str:
    """Equal for texts that look alike at a glance: "Admin", "Adm1n", "a.d.r.n.i.n"."""
    letters = "".join(_plain(letter) for letter in names.searchable(text) if letter not in names.PUNCTUATION)
    return letters.translate(LOOKALIKES).replace("rn", "m").replace("vv", "w")


def _plain(letter: str) -> str:
    match = PLAIN_LETTER.fullmatch(unicodedata.name(letter, ""))
    return match[1][0].lower() if match else letter


def _marks(text: str) -> set[str]:
    return set(filter(unicodedata.combining, unicodedata.normalize("NFD", text)))
