"""The quick way with plain frames agrees with another library's."""

import pytest
from websockets.frames import Frame, Opcode

from tienlen_site.web import frames


def from_client(payload, opcode=Opcode.TEXT, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


@pytest.mark.parametrize("size", [0, 1, 125, 126, 65535, 65536])
def test_a_frame_states_its_length_in_the_shortest_way(size):
    assert frames.text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


def test_a_short_text_of_any_length_is_unmasked():
    for size in range(1, 126):
        assert frames.short_text(from_client(bytes(range(size)))) == bytes(range(size))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        from_client(b"pass")[:-1],
        from_client(b"pass") * 2,
        from_client(b"x" * 126),
        from_client(b"pass", fin=False),
        from_client(b"pass and more", mask=False),
        from_client(b"pass", Opcode.BINARY),
        from_client(b"pass", Opcode.PING),
        from_client(b"\xff"),
    ],
    ids=["nothing", "part", "two", "long", "fragment", "unmasked", "binary", "ping", "not UTF-8"],
)
def test_anything_else_is_left_to_autobahn(data):
    assert frames.short_text(data) is None
