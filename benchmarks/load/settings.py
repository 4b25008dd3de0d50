"""The product's settings. Each process writes its queries and its longest collection to a file."""

import gc
import mmap
import os
import time
from functools import cache
from typing import Any

from django.db.backends.signals import connection_created

from benchmarks.load.usage import COLLECTION_STARTED, LONGEST_COLLECTION, QUERIES
from tienlen_site.settings import *  # noqa: F403
from tienlen_site.settings import DATA


@cache
def _figures(pid: int) -> memoryview:
    with (DATA / f"figures.{pid}").open("w+b") as file:
        file.truncate(24)
        return memoryview(mmap.mmap(file.fileno(), 24)).cast("d")


def _count(execute: Any, sql: str, *arguments: Any) -> Any:
    if not sql.startswith(("BEGIN", "SAVEPOINT", "RELEASE")):
        _figures(os.getpid())[QUERIES] += 1 + sql.count("; ")
    return execute(sql, *arguments)


def _watch(connection: Any, **_: Any) -> None:
    if _count not in connection.execute_wrappers:
        connection.execute_wrappers.append(_count)


def _time_collection(phase: str, _info: object) -> None:
    figures, now = _figures(os.getpid()), time.thread_time()
    if phase == "start":
        figures[COLLECTION_STARTED] = now
    else:
        figures[LONGEST_COLLECTION] = max(figures[LONGEST_COLLECTION], now - figures[COLLECTION_STARTED])


connection_created.connect(_watch)
gc.callbacks.append(_time_collection)
