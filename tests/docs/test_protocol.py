"""docs/protocol.md says what the types in games/protocol say."""

import json
import re

import msgspec
from msgspec import inspect

from games import refusals
from games.protocol import commands, frames
from harness.server import ROOT

PAGE = (ROOT / "docs" / "protocol.md").read_text()
FRAMES = inspect.type_info(frames.Frame).types


def rows_under(heading):
    table = re.search(rf"^\| {re.escape(heading)} \|.*?\n\|[-|]+\n(.*?)\n\n", PAGE, re.MULTILINE | re.DOTALL)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table[1].splitlines()]


def example_frames():
    blocks = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    return [json.loads(text) for block in blocks for text in re.split(r"\n(?=\{)", block)]


def test_each_command_is_listed_with_exactly_its_fields():
    listed = {
        name.strip("`"): set(re.findall(r"`(\w+)`(\??)", fields)) for name, fields, _ in rows_under("`type`")
    }
    assert listed == {
        name: {(f.name, "" if f.required else "?") for f in msgspec.structs.fields(kind) if f.name != "id"}
        for name, kind in commands.BY_TYPE.items()
    }


def test_each_error_code_is_listed():
    listed = {code for codes, _ in rows_under("error code") for code in re.findall(r"`(\w+)`", codes)}
    only_on_pages = {"busy", "no_relief", "no_such_table"}
    assert listed == {key.partition(".")[0] for key in refusals.MESSAGES} - only_on_pages


def test_each_frame_has_an_example_with_exactly_its_fields():
    examples = example_frames()
    assert {example["type"] for example in examples} == {kind.tag for kind in FRAMES}
    for example in examples:
        assert json.loads(frames.encode(msgspec.convert(example, frames.Frame))) == example


def words_in(kind):
    """Every field's name and every fixed value, however deep."""
    for field in getattr(kind, "fields", ()):
        yield field.encode_name
        yield from words_in(field.type)
    yield from getattr(kind, "values", ())
    for inner in (*getattr(kind, "types", ()), *filter(None, [getattr(kind, "item_type", None)])):
        yield from words_in(inner)


def test_every_field_and_fixed_value_is_named():
    kinds = [*FRAMES, *map(inspect.type_info, commands.BY_TYPE.values())]
    words = {word for kind in kinds for word in words_in(kind)}
    assert len(words) > 70
    assert [word for word in words if not re.search(f'[`".]{word}[`"]', PAGE)] == []
