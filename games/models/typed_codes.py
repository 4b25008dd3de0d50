"""Undoing what Telex and VNI keyboards, and copying, do to a table's code: AJUVGC arrives as #ẠUVGC."""

import unicodedata
from itertools import filterfalse

from accounts.texts import is_stray

# Each mark's key in Telex, then in VNI. None stands for the marked letter itself, typed again.
KEYS: dict[str, tuple[str | None, str]] = {
    "\u0301": ("S", "1"),
    "\u0300": ("F", "2"),
    "\u0309": ("R", "3"),
    "\u0303": ("X", "4"),
    "\u0323": ("J", "5"),
    "\u0302": (None, "6"),
    "\u031b": ("W", "7"),
    "\u0306": ("W", "8"),
    "\u0335": (None, "9"),  # the stroke of Đ
}
MOST_MARKS = 3


def readings(text: str, length: int) -> set[str]:
    """Every code of that length that could have been typed to give this text."""
    text = unicodedata.normalize("NFKC", "".join(filterfalse(is_stray, text))).upper()
    if len(text) > length:
        return set()
    # On its own, W gives Ư in Telex.
    spellings = {text, text.replace("Ư", "W")}
    found = {keys for spelling in spellings for keyboard in (0, 1) for keys in _keys(spelling, keyboard)}
    # A mark's key pressed twice takes the mark off and leaves one letter.
    doubled = {
        keys[: at + 1] + keys[at:] for keys in found if len(keys) == length - 1 for at in _undoing(keys)
    }
    return {code for code in found | doubled if len(code) == length and code.isascii() and code.isalnum()}


def _keys(text: str, keyboard: int) -> set[str]:
    letters, marks = "", []
    for character in unicodedata.normalize("NFD", text.replace("Đ", "D\u0335")):
        if character in KEYS and letters:
            marks.append(KEYS[character][keyboard] or letters[-1])
        else:
            letters += character
    found = {letters} if len(marks) <= MOST_MARKS else set()
    for key in marks:  # A keyboard takes a mark's key anywhere later in the word.
        found = {keys[:at] + key + keys[at:] for keys in found for at in range(1, len(keys) + 1)}
    return found


def _undoing(keys: str) -> list[int]:
    return [at for at, key in enumerate(keys) if key == "W" or (at and key in "SFRXJAED23456789")]
