"""Sending a file of any size, and CSV that Excel opens rightly."""

import csv
import io
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse

from games.plumbing import lane

ROWS_A_CHUNK = 100  # Pages wait for one chunk, so it is little more work than they are.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
BLOCK_BYTES = 256 * 1024
PREPARING_SECONDS = 10

_reading = threading.Semaphore(2)  # Downloads must leave the processor and the pool to play.


def download(request: HttpRequest, filename: str, kind: str, chunks: Iterator[str]) -> StreamingHttpResponse:
    """Writes the file out first, so that a failure is an error page and the answer states its length.

    Without a length, a proxy such as Caddy 2.6 passes a broken answer on as a whole one. What is not
    ready after `PREPARING_SECONDS` is streamed all the same, or a proxy would give up waiting.
    """
    headers = {"Content-Disposition": f'attachment; filename="{filename}"', "Cache-Control": "no-store"}
    rest, give_up = _read_in_turn(chunks), time.monotonic() + PREPARING_SECONDS
    file = tempfile.SpooledTemporaryFile(BLOCK_BYTES)  # noqa: SIM115  `_blocks` closes it.
    try:
        for chunk in rest:
            file.write(chunk)
            if time.monotonic() > give_up:
                break
        else:
            headers["Content-Length"] = str(file.tell())
    except BaseException:
        file.close()
        raise
    content = chain(_blocks(file), rest)
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator into memory whole.
        _one_by_one(content) if isinstance(request, ASGIRequest) else content,
        content_type=f"{kind}; charset=utf-8",
        headers=headers,
    )


def csv_download(
    request: HttpRequest, filename: str, rows: Iterator[Sequence[object]]
) -> StreamingHttpResponse:
    """The first row is the header."""
    return download(request, filename, "text/csv", _chunks(rows))


def _chunks(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    yield "\ufeff"  # Without this mark Excel misreads Vietnamese.
    while batch := list(islice(rows, ROWS_A_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows([_as_text(cell) for cell in row] for row in batch)
        yield text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def _read_in_turn(chunks: Iterator[str]) -> Iterator[bytes]:
    """Holds no database connection while it waits, whether for its turn or for a slow client."""
    _release_connection()
    while True:
        with lane.later_turn(places=_reading):
            chunk = next(chunks, None)
            _release_connection()
        if chunk is None:
            return
        yield chunk.encode()


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while block := file.read(BLOCK_BYTES):
            yield block


async def _one_by_one(blocks: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (block := await sync_to_async(lambda: next(blocks, None))()) is not None:
        yield block


def _release_connection() -> None:
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
