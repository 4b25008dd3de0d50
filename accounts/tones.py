"""Keyboards put the tone of oa, oe and uy on either letter: "hòa" and "hoà" are one word."""

import re
import unicodedata

# On decomposed text, where each mark follows its letter.
TONE = "[\u0300\u0301\u0303\u0309\u0323]"  # huyền, sắc, ngã, hỏi, nặng
MARK = "[\u0300-\u036f]"
ON_FIRST = re.compile(rf"(?i)(o(?={TONE}[ae])|u(?={TONE}y))(.)(.[\u0302\u0306]?)(?!{MARK})")
ON_SECOND = rf"(?i)(o(?=[ae])|(?<!q)u(?=y))(.)({TONE})(?!{MARK})"


def on_second_letter(text: str) -> str:
    """Composed letters, with "hòa" as "hoà". Both spellings give the same text."""
    return _swap(ON_FIRST, text)


def spellings(text: str) -> list[str]:
    """The ways in which keyboards write the same keystrokes, `on_second_letter` first."""
    second = on_second_letter(text)
    at_word_ends = _swap(ON_SECOND + "(?![a-zđ])", second)  # "hòa", but "hoàn"
    run_together = _swap(ON_SECOND, second)  # "hòabình"
    return list(dict.fromkeys([second, unicodedata.normalize("NFC", text), at_word_ends, run_together]))


def _swap(pattern: str | re.Pattern[str], text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(pattern, r"\1\3\2", unicodedata.normalize("NFD", text)))
