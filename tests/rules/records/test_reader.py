import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import read_records, referee
from games.rules.fairness import verdict
from tests.rules.support import cases
from tests.rules.test_fairness import fair_record

RECORDS = [case for case in cases("hands") if case["shows"] == "chain"][:3]
LINES = [json.dumps(record) for record in RECORDS]
CLEAN = "\n".join(LINES) + "\n"
EXPECTED = [referee(record) for record in RECORDS]
fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def judged(data):
    return [referee(record) for record in read_records(data)]


def respelled(spell):
    return "\n".join(
        json.dumps(
            {
                **record,
                "deal": [hand and spell(hand) for hand in record["deal"]],
                "actions": [[seat, spell(action)] for seat, action in record["actions"]],
            },
            ensure_ascii=False,
        )
        for record in RECORDS
    )


VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "joined files with boms": b"".join(line.encode("utf-8-sig") for line in LINES),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "a name in a windows code page": CLEAN.replace('"shows"', '"bình"').encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\n\t\n"),
    "indented lines": "  " + CLEAN.replace("\n", "\n\t"),
    "pretty": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "pretty without indent": "".join(json.dumps(record, indent=0) for record in RECORDS),
    "a list of records": json.dumps(RECORDS, indent=2),
    "lower case": respelled(str.lower),
    "symbols": respelled(lambda text: text.translate(str.maketrans("SCDH", "♠♣♦♥"))).encode(),
    "tabs between cards": respelled(lambda text: text.replace(" ", "\t")).replace("\\t", "\t"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_reads_like_a_clean_one(name):
    assert judged(VARIANTS[name]) == EXPECTED


BROKEN = {
    "words": ("not json", "a record must be a JSON object"),
    "a list": ("[1, 2]", "a record must be a JSON object"),
    "a pretty list": ("[\n  1,\n  2\n]", "a record must be a JSON object"),
    "a brace": ("{", "not valid JSON"),
    "cut in a string": (LINES[0][:100], "not valid JSON"),
    "cut before a value": ('{"actions": [', "not valid JSON"),
    "deep": ('{"deal":' + "[" * 100_000, "the record is nested too deeply"),
    "huge": ('{"lead": ' + "9" * 5000 + "}", "the record holds a number that is too long"),
    "pretty": (json.dumps(RECORDS[0], indent=2).replace('"lead":', '"lead"'), "not valid JSON"),
    "pretty and cut": (json.dumps(RECORDS[0], indent=2)[:-30], "not valid JSON"),
    "keys at the margin": ('{\n"lead": ?,\n"opening": true\n}', "not valid JSON"),
}


@pytest.mark.parametrize("name", BROKEN)
@pytest.mark.parametrize(("indent", "newline"), [("", "\n"), ("  ", "\r\n"), ("", "\r")])
def test_a_broken_record_is_one_error_with_its_line_and_hides_no_other(name, indent, newline):
    broken, message = BROKEN[name]
    text = f"{LINES[0]}\n\n{broken}\n{indent}{LINES[1]}\n{LINES[2]}"
    first, bad, *rest = judged(text.replace("\n", newline))
    assert [first, *rest] == EXPECTED
    assert bad["error"] == "bad_record"
    assert bad["message"].startswith(f"Line 3: {message}")


def test_bad_lines_in_a_row_get_an_error_each():
    lines = judged('\n{"a"\n{"b"\nx\n  y\n[1]\n"z"\n{')
    assert [line["message"].split(":")[0] for line in lines] == [f"Line {n}" for n in range(2, 9)]


def test_an_empty_file_has_no_records():
    assert judged(b"") == judged("\ufeff \n") == []


def answers_calmly(record):
    for line in (referee(record), verdict(record)):
        assert {"winner", "error", "fair"} & set(line)
        assert len(json.dumps(line).encode()) < 20_000


any_text = st.text(
    st.characters() | st.sampled_from('\ud800\udfff\x00\ufeff\ufe0f♠3S {}[]"\\\n'), max_size=20
)
any_json = st.recursive(
    st.sampled_from([None, True, False, 0, 1, -1, 10**4000, "pass", "3S"]) | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)


@fuzz
@given(st.binary(max_size=60) | any_text)
def test_no_bytes_or_text_give_a_traceback(data):
    for record in read_records(data):
        answers_calmly(record)


@fuzz
@given(st.integers(0, len(LINES[0])), st.integers(0, 30), any_text)
def test_damage_to_one_line_gives_no_traceback_and_spares_the_next(at, cut, noise):
    *damaged, last = read_records(f"{LINES[0][:at]}{noise}{LINES[0][at + cut :]}\n{LINES[1]}")
    assert referee(last) == EXPECTED[1]
    for record in damaged:
        answers_calmly(record)


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@settings(fuzz, max_examples=400)
@given(st.integers(0, 1000), any_json)
def test_no_value_anywhere_in_a_record_gives_a_traceback(where, value):
    record = {**fair_record(), "house_rules": {"pass_locks": False}, "actions": [[0, "timeout"]]}
    record = json.loads(json.dumps(record))
    found = list(slots(record))
    holder, key = found[where % len(found)]
    holder[key] = value
    answers_calmly(record)


def test_an_object_inside_a_broken_record_is_not_taken_for_another_record():
    assert len(list(read_records('{"fairness": oops\n  {"seeds": []}\n}'))) == 1
