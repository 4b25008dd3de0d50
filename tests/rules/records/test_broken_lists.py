"""A typo in a JSON list costs only the record that holds it, however the list is laid out."""

import json

import pytest

from games.rules import read_records
from games.rules.errors import BadRecord
from tests.rules.test_fairness import fair_record

PAYMENTS = [{"from": 1, "to": 0, "cards": 3}, {"from": 2, "to": 0, "cards": 5}]
RECORDS = [
    json.loads(json.dumps({"id": name, "house_rules": {}, **fair_record()}))
    | {"actions": [[0, "3S"], [1, "pass"]], "result": {"payments": PAYMENTS}, "voided": False}
    for name in "abc"
]
LAYOUTS = {  # a record's indent, and what stands before, between and after the records
    "on one line": (None, "[", ", ", "]"),
    "a record a line": (None, "[\n", ",\n", "\n]\n"),
    "indented": (2, "[\n", ",\n", "\n]\n"),
    "at the margin": (0, "[\n", ",\n", "\n]\n"),
}
layouts = pytest.mark.parametrize("layout", LAYOUTS)


def parts(layout):
    return [json.dumps(record, indent=LAYOUTS[layout][0]) for record in RECORDS]


def listed(layout, texts):
    _, before, between, after = LAYOUTS[layout]
    return before + between.join(texts) + after


def read(data):
    """The ids of whole records, and ! for anything else."""
    return "".join(record["id"] if record in RECORDS else "!" for record in read_records(data))


def typos(text):
    """Each mark left out or doubled, each kind of mark put before each key, and the text cut short."""
    for at, character in enumerate(text):
        if character in '"{}[]:,':
            yield text[:at] + text[at + 1 :]
            yield text[:at] + character + text[at:]
        if character == "," and text[at + 1 :].lstrip()[0] == '"':
            yield from (text[:at] + mark + text[at:] for mark in '{}]"x\ufeff')
            yield text[: at + 4]
    yield text.replace('"', "'")
    yield "oops"


@layouts
@pytest.mark.parametrize(("place", "expected"), [(0, "!bc"), (1, "a!c"), (2, "ab!")])
def test_a_typo_is_one_error_between_the_other_records(layout, place, expected):
    texts = parts(layout)
    for broken in typos(texts[place]):
        text = listed(layout, [*texts[:place], broken, *texts[place + 1 :]])
        assert read(text) == expected, broken


@layouts
def test_broken_records_in_a_row_get_an_error_each(layout):
    a, b, c = parts(layout)
    assert read(listed(layout, [a.replace('"lead":', '"lead"'), b.replace('"voided"', "voided"), c])) == "!!c"


@layouts
def test_a_list_cut_short_anywhere_keeps_its_whole_records_and_ends_in_one_error(layout):
    texts = parts(layout)
    text = listed(layout, texts).rstrip()
    for length in range(1, len(text)):
        whole = "abc"[: sum(part in text[:length] for part in texts)]
        assert read(text[:length]) == f"{whole}!", text[:length]


@layouts
def test_a_slip_between_whole_records_costs_none(layout):
    a, b, c = parts(layout)
    for texts in ([f"{a}\n{b}", c], [a, b + c], [a, "", b, c, ""], [a, f"\ufeff{b}", c]):
        assert read(listed(layout, texts)) == "abc"
    assert read(listed(layout, [a, b, c])[1:]) == "abc"


@layouts
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_what_follows_a_broken_list_is_read(layout, encoding):
    a, b, c = parts(layout)
    broken = listed(layout, [a, b.replace('"lead":', '"lead"')])
    for rest in (c, listed(layout, [c])):
        assert read(f"{broken}\n{rest}".replace("\n", "\r\n").encode(encoding)) == "a!c"


def test_records_on_one_line_without_a_list_are_read_past_a_broken_one():
    a, b, c = parts("on one line")
    assert read(f"{a} {b[:-1]} {c}") == "a!c"


def test_the_error_names_the_records_line_and_the_typos_place():
    a, b, c = parts("a record a line")
    _, error, _ = read_records(listed("a record a line", [a, b.replace('"id":', '"id"'), c]))
    assert isinstance(error, BadRecord)
    assert str(error) == "Line 3: not valid JSON (Expecting ':' delimiter: line 3, column 7)."
