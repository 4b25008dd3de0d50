"""What people type, as it is stored."""

import re
import unicodedata

_CONTROLS = ("Cc", "Cf", "Cs")
# Invisible, yet part of what a keyboard types: the tags of a flag such as England's, and the joiners
# inside emoji and some scripts' words.
_TYPED = re.compile("(\U0001f3f4[\U000e0061-\U000e007a]{2,6}\U000e007f|[\u200c\u200d])")


def one_line(text: str) -> str:
    """One line, without the control characters that could disguise or reorder it."""
    parts = _TYPED.split(" ".join(text.split()))
    parts[::2] = ["".join(c for c in part if unicodedata.category(c) not in _CONTROLS) for part in parts[::2]]
    return unicodedata.normalize("NFC", "".join(parts)).strip(" \u200c\u200d")
