"""Finding the records in a file, however it was saved and whatever is broken in it."""

import json
import re
from collections.abc import Generator, Iterator

from .errors import BadRecord
from .text import MIXED_ENCODINGS, decoded

# A byte order mark may stand anywhere in files that were joined, and Windows's `copy` ends them with Ctrl-Z.
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_SEPARATORS = re.compile(r"[\s\ufeff,]*")
_OPENING = re.compile(r"(\[[\s\ufeff]*)?\{")
_INSIDE_A_RECORD = re.compile(r'[}\]]|"\w+" *:')
_KEY = re.compile(r'"\w+"\s*:')
_LIST_OF_OBJECTS = re.compile(r"\[[^][{]*\{")
_END_OF_LIST = re.compile(r"\}\s*\][\s\ufeff]*(?=(\[\s*)?\Z)")
# The brace of an object that is a key's value, any other brace, or a key that each record has once.
_LANDMARK = re.compile(r""":\s*\{|(?P<brace>\{)|\b(?P<key>deal|actions)["'”]?\s*:""")
_DECODER = json.JSONDecoder(strict=False)  # Not strict: a tab or a line break may part two cards.


class _Source:
    def __init__(self, data: str | bytes) -> None:
        text = data if isinstance(data, str) else decoded(data)
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._line, self._counted = 1, 0

    def error(self, at: int, reason: object) -> BadRecord:
        """Counts lines on from the last error."""
        self._line, self._counted = self._line + self.text.count("\n", self._counted, at), at
        if "\0" in self.text[at : at + 8]:
            reason = MIXED_ENCODINGS
        return BadRecord(f"Line {self._line}: {reason}")


def read_records(data: str | bytes) -> Iterator[object]:
    """Each record's JSON, or a `BadRecord` in place of what cannot be read. `referee` takes either."""
    source, end = _Source(data), 0
    text = source.text
    while (start := _skip(_BLANK, text, end)) < len(text):
        try:
            found, end = _decode(text, start)
        except BadRecord as error:
            stop = _end_of_broken_lines(text, start)
            if _LIST_OF_OBJECTS.match(text, start) or (text[start] == "[" and _keys(text, start, stop)):
                end = yield from _read_broken_list(source, start + 1, is_open=True)
            elif text[start] == "," and _OPENING.match(text, _skip(_SEPARATORS, text, start)):
                end = yield from _read_broken_list(source, start, is_open=False)
            else:
                yield source.error(start, error)
                end = _next_record(text, start, stop)
        else:
            yield from found if isinstance(found, list) else [found]


def _read_broken_list(source: _Source, end: int, is_open: bool) -> Generator[object, None, int]:
    """Reads a list that is not valid JSON, a record at a time. Returns where it ends."""
    text, first, after_comma = source.text, end, True
    while (start := _skip(_SEPARATORS, text, end)) < len(text):
        if text[start] == "]":
            return start + 1
        after_comma = end == first or "," in text[end:start]
        try:
            record, end = _decode_item(text, start)
        except BadRecord as error:
            yield source.error(start, error)
            end = _next_record(text, start, len(text))
            if closing := _END_OF_LIST.search(text, start, end):
                return closing.end()
            if end == len(text):
                return end
            end = start + len(text[start:end].rstrip(", \t\n"))
        else:
            yield record
    if is_open and after_comma:  # Without commas it was no list, only a stray bracket.
        yield source.error(len(text.rstrip()), "the list is not closed, so records may be missing.")
    return start


def _decode(text: str, start: int) -> tuple[object, int]:
    """The record, or the list of records, that starts here, and where it ends."""
    if not _OPENING.match(text, start):
        raise BadRecord("a record must be a JSON object.")
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BadRecord(f"not valid JSON ({error.msg}: line {error.lineno}, column {error.colno}).") from None
    except RecursionError:
        raise BadRecord("the record is nested too deeply.") from None
    except ValueError:
        raise BadRecord("the record holds a number that is too long.") from None


def _decode_item(text: str, start: int) -> tuple[object, int]:
    """A list's record, unless a stray brace ended it early and left the rest of it behind."""
    if text[start] != "{":
        raise BadRecord("a record must be a JSON object.")
    record, end = _decode(text, start)
    rest = _skip(_SEPARATORS, text, end)
    if rest == len(text) or text[rest] in "{]":
        return record, end
    is_parted = "," in text[end:rest] and not _KEY.match(text, rest)
    if is_parted or _keys(text, start, end) & _keys(text, rest, _next_record(text, rest, len(text))):
        return record, end  # What follows is the next record's fault.
    raise BadRecord("not valid JSON (the record goes on after its closing brace).")


def _next_record(text: str, start: int, stop: int) -> int:
    """Where the record after the broken one at `start` begins, or else `stop`.

    A typo upsets any count of quotes or brackets. So a whole record is known by reading it, and a second
    broken one by a key that the first has had already.
    """
    seen, brace = set(), None
    inside = start + (2 if text.startswith("{{", start) else 1)
    for landmark in _LANDMARK.finditer(text, inside, stop):
        if landmark["brace"]:
            brace = landmark.start()
            if _starts_a_record(text, brace):
                return brace
        elif key := landmark["key"]:
            if key in seen and brace:
                return brace
            seen.add(key)
            brace = None
    return stop


def _keys(text: str, start: int, stop: int) -> set[str]:
    return {landmark["key"] for landmark in _LANDMARK.finditer(text, start, stop) if landmark["key"]}


def _end_of_broken_lines(text: str, start: int) -> int:
    """Past this line and those that continue it, so that a broken record is one error and hides no other."""
    end = _end_of_line(text, start)
    if text[start] not in "{[" and not _KEY.match(text, start):
        return end
    indent = _indent(text, start)
    while (following := _skip(_BLANK, text, end)) < len(text):
        inside = _indent(text, following) > indent or _INSIDE_A_RECORD.match(text, following)
        if not inside or _starts_a_record(text, following):
            break
        end = _end_of_line(text, following)
    return end


def _starts_a_record(text: str, start: int) -> bool:
    try:
        found, _end = _decode(text, start)
    except BadRecord:
        return False
    first = found[0] if isinstance(found, list) else found
    return isinstance(first, dict) and "deal" in first


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    skipped = pattern.match(text, start)
    return skipped.end() if skipped else start


def _end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _indent(text: str, start: int) -> int:
    return start - text.rfind("\n", 0, start)
