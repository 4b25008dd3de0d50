"""What people type, as it is stored: a text either shows something or is empty."""

import re
import unicodedata
from itertools import dropwhile
from typing import Any

from django import forms

_CONTROLS = ("Cc", "Cf", "Cs")
_JOINERS = "\u200c\u200d"
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
# Invisible, yet part of what a keyboard types: the tags of a flag such as England's, and the joiners
# inside emoji and some scripts' words.
_TYPED = re.compile(f"(\U0001f3f4[\U000e0061-\U000e007a]{{2,6}}\U000e007f|[{_JOINERS}])")
# Unicode calls these letters or symbols, but they are drawn as a gap: the Hangul fillers, the blank
# Braille cell, the stand-in for a pasted object, the Egyptian blanks and the null notehead.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159]")
# Not characters at all, or set aside for future ones that are drawn as nothing.
_RESERVED = re.compile(
    "[\u2065\ufdd0-\ufdef\ufff0-\ufff8\ufffe\uffff\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)


def visible(text: str) -> str:
    """Composed, and without the characters that could hide, disguise or reorder it. Lines are kept."""
    parts = _TYPED.split(_BLANKS.sub(" ", text))
    parts[::2] = ["".join(filter(_is_kept, _RESERVED.sub("", part))) for part in parts[::2]]
    shown = "".join(dropwhile(_shows_nothing_alone, "".join(parts)))
    while shown and (shown[-1].isspace() or shown[-1] in _JOINERS):
        shown = shown.rstrip().rstrip(_JOINERS)
    return unicodedata.normalize("NFC", "\n".join(shown.splitlines()))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def is_stray(character: str) -> bool:
    """What a sentence puts around a link or a code: punctuation, a symbol, a space or something invisible."""
    is_blank = character in _EMOJI_SELECTORS or _BLANKS.match(character) is not None
    return is_blank or unicodedata.category(character)[0] in "PSZC"


def _is_kept(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) not in _CONTROLS


def _shows_nothing_alone(character: str) -> bool:
    """Tone marks and variation selectors only change the character before them."""
    return character.isspace() or character in _JOINERS or unicodedata.category(character).startswith("M")


class TextField(forms.CharField):
    """Tidied before it is measured or required. It is one line, unless it is typed in a text area."""

    def to_python(self, value: Any) -> str:
        tidy = visible if isinstance(self.widget, forms.Textarea) else one_line
        return tidy(super().to_python(value) or "")
