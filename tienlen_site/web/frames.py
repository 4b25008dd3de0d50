"""The WebSocket frames (RFC 6455) that play uses: a whole text message, and an empty ping with its pong.

Autobahn's way with any frame costs a fifth of a move. It still gets all that are not plainly of these kinds.
"""

import struct

PING = b"\x89\x00"
_EMPTY_PONG = b"\x8a\x80"  # and then a mask
_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LONGEST_SHORT = 125


def text_frame(payload: bytes) -> bytes:
    """As a server sends it."""
    size = len(payload)
    if size <= _LONGEST_SHORT:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + payload


def is_pong(data: bytes) -> bool:
    """Whether `data` is exactly a client's answer to `PING`."""
    return len(data) == 6 and data.startswith(_EMPTY_PONG)


def short_text(data: bytes) -> bytes | None:
    """Its payload, if `data` is exactly one short frame from a client, and all ASCII, as a move is."""
    size = len(data) - 6
    if not 0 < size <= _LONGEST_SHORT or data[0] != _WHOLE_TEXT or data[1] != _MASKED | size:
        return None
    mask = (data[2:6] * 32)[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None
