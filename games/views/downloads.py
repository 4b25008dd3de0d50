"""Streaming a file, and CSV that Excel opens rightly."""

import csv
import io
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import islice

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse

ROWS_A_CHUNK = 2000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def download(request: HttpRequest, filename: str, kind: str, chunks: Iterator[str]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator into memory whole.
        _one_by_one(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=f"{kind}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{filename}"', "Cache-Control": "no-store"},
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


async def _one_by_one(chunks: Iterator[str]) -> AsyncIterator[str]:
    while chunk := await sync_to_async(lambda: next(chunks, ""))():
        yield chunk
