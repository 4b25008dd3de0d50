"""Finding the records in a file, however it was saved and whatever is broken in it."""

import json
import re
from collections.abc import Iterator

from .errors import BadRecord

# A byte order mark may stand anywhere in files that were joined.
_BLANK = re.compile(r"[\s\ufeff]*")
_OPENING = re.compile(r"(\[\s*)?\{")
_INSIDE_A_RECORD = re.compile(r'[}\]]|"\w+" *:')
_DECODER = json.JSONDecoder(strict=False)  # Not strict: a tab or a line break may part two cards.


def read_records(data: str | bytes) -> Iterator[object]:
    """Each record's JSON, or a `BadRecord` in place of what cannot be read. `referee` takes either."""
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    line, counted, end = 1, 0, 0
    while (start := _skip_blanks(text, end)) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            records, end = _decode(text, start)
        except BadRecord as error:
            yield BadRecord(f"Line {line}: {error}")
            end = _end_of_broken_record(text, start)
        else:
            yield from records


def _decode(text: str, start: int) -> tuple[list[object], int]:
    """The record, or the list of records, that starts here, and where it ends."""
    if not _OPENING.match(text, start):
        raise BadRecord("a record must be a JSON object.")
    try:
        found, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BadRecord(f"not valid JSON ({error.msg}: line {error.lineno}, column {error.colno}).") from None
    except RecursionError:
        raise BadRecord("the record is nested too deeply.") from None
    except ValueError:
        raise BadRecord("the record holds a number that is too long.") from None
    return found if isinstance(found, list) else [found], end


def _end_of_broken_record(text: str, start: int) -> int:
    """Past this line and those that continue it, so that a broken record is one error and hides no other."""
    end = _end_of_line(text, start)
    if text[start] not in "{[":
        return end
    indent = _indent(text, start)
    while (following := _skip_blanks(text, end)) < len(text):
        inside = _indent(text, following) > indent or _INSIDE_A_RECORD.match(text, following)
        if not inside or _starts_a_record(text, following):
            break
        end = _end_of_line(text, following)
    return end


def _starts_a_record(text: str, start: int) -> bool:
    try:
        first, *_ = _decode(text, start)[0]
    except BadRecord:
        return False
    return isinstance(first, dict) and "deal" in first


def _skip_blanks(text: str, start: int) -> int:
    blanks = _BLANK.match(text, start)
    return blanks.end() if blanks else start


def _end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _indent(text: str, start: int) -> int:
    return start - text.rfind("\n", 0, start)
