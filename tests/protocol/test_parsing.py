import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import bots
from games.play.commands import handle
from games.protocol import commands, parsing
from games.refusals import Refusal

FIELDS = sorted({name for kind in commands.BY_TYPE.values() for name in kind.__struct_fields__} - {"id"})
any_text = st.text(st.characters(codec=None), max_size=80)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text | st.sampled_from(["3S", "2h 10♦"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=5,
)
frames = st.fixed_dictionaries(
    {"type": st.sampled_from(sorted(commands.BY_TYPE)) | values, "id": st.just("a") | values},
    optional=dict.fromkeys(FIELDS, values),
)


def read(text):
    return parsing.read_command(parsing.read_frame(text)[1])


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(frames.map(json.dumps) | any_text)
def test_any_frame_is_a_command_or_a_bad_message(text):
    try:
        command = read(text)
    except Refusal as refusal:
        assert refusal.code == "bad_message" and refusal.message
    else:
        assert type(command) is commands.BY_TYPE[json.loads(text)["type"]]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ({"type": "dance"}, "type"),
        ({"type": "sit", "seat": True}, "seat"),
        ({"type": "sit", "seat": -1}, "seat"),
        ({"type": "ready", "seed": "a|b"}, "seed"),
        ({"type": "ready", "seed": "a\n"}, "seed"),
        ({"type": "ready", "seed": "a" * 65}, "seed"),
        ({"type": "pass", "hand": "h"}, "step"),
        ({"type": "pass", "hand": "\0", "step": 0}, "hand"),
        ({"type": "play", "hand": "h", "step": 0, "cards": "1X"}, "cards"),
        ({"type": "play", "hand": "h", "step": 0, "cards": "timeout"}, "cards"),
        ({"type": "play", "hand": "h", "step": 0, "cards": ""}, "cards"),
        ({"type": "add_bot", "level": []}, "level"),
        ({"type": "sync", "id": "i" * 65}, "id"),
        ({"type": "sync", "x": "x" * 5000}, "4,096"),
        ({"type": "sync", "x": [[[[[[[[[]]]]]]]]]}, "nested"),
        ({"type": "chat", "phrase": "x"}, "phrase"),
        ({"type": "leave", "after_hand": 1}, "after_hand"),
        ({"type": "remove", "seat": None}, "seat"),
        ({"type": "remove", "seat": 1.0}, "seat"),
        ({"type": "report", "message": 2**63}, "message"),
    ],
)
def test_a_bad_message_names_its_cause(frame, cause, settings):
    settings.LANGUAGE_CODE = "en"
    with pytest.raises(Refusal, match=cause):
        read(json.dumps({"id": "a"} | frame))


def test_unknown_fields_and_null_options_are_ignored():
    assert read('{"type": "sit", "id": "a", "seat": null, "server": "x"}') == commands.Sit(id="a")


@pytest.mark.parametrize("text", ["[" * 4096, '{"a":' * 800, '{"id": "\\ud800"}', '{"id": "\ud800"}', None])
def test_text_that_could_upset_a_parser_is_a_bad_message(text):
    with pytest.raises(Refusal):
        read(text)


def test_every_table_command_has_a_function_and_every_level_a_bot():
    kinds = [kind for kind in commands.BY_TYPE.values() if issubclass(kind, commands.TableCommand)]
    assert [kind for kind in kinds if handle.dispatch(kind) is handle.dispatch(object)] == []
    assert commands.LEVELS == bots.LEVELS
