"""Turning what a command reads into text, however it was saved. Every command's files come through here."""

import io
import json
from pathlib import Path
from typing import IO, TextIO

MIXED_ENCODINGS = (
    "UTF-16 is mixed with another encoding, as PowerShell's >> leaves it. Save the file as UTF-8."
)


def as_text(stream: IO[bytes]) -> TextIO:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and any line ends. The stream is buffered.

    A legacy code page agrees with UTF-8 on all that commands need, which is ASCII. Its other letters
    become U+FFFD, which no card, token or number is taken to be.
    """
    assert isinstance(stream, io.BufferedReader)
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace")


def decoded(data: bytes) -> str:
    return as_text(io.BufferedReader(io.BytesIO(data))).read()


def read_text(file: Path) -> str:
    return decoded(file.read_bytes())
