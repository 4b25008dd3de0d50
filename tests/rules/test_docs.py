"""The manual's pages on rules and records stay true."""

import ast
import doctest
import json
import re

from games.rules import read_records, referee
from games.rules.fairness import verdict

from .support import ROOT

RECORDS = (ROOT / "docs/records.md").read_text(encoding="utf-8")


def test_every_line_of_the_rule_text_is_quoted_by_a_test():
    with_the_store = [ROOT / "tests/store/test_clock.py", ROOT / "tests/store/test_seating.py"]
    quotes = [
        " ".join((ast.get_docstring(node) or "").split())
        for path in [*(ROOT / "tests/rules").glob("test_text_*.py"), *with_the_store]
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]
    _title, *lines, _farewell = (ROOT / "docs/luat-choi.txt").read_text(encoding="utf-8").splitlines()
    sentences = [
        part for line in lines if not line[:1].isdigit() for part in re.split(r"(?<=biệt:)|(?<=5\.)", line)
    ]
    sentences = [sentence.strip(" •") for sentence in sentences]
    assert [sentence for sentence in sentences if not any(sentence in quote for quote in quotes)] == []


def test_the_example_record_gives_the_lines_shown():
    record, line, verified = re.findall(r"```json\n(.*?)```", RECORDS, re.DOTALL)
    [record] = read_records(record)
    assert referee(record) == json.loads(line)
    assert verdict(record) == json.loads(verified)


def test_the_python_example_runs():
    [source] = re.findall(r"```pycon\n(.*?)```", RECORDS, re.DOTALL)
    example = doctest.DocTestParser().get_doctest(source, {}, "records.md", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, source.count(">>>"))
