"""The product's settings, and a count of each process's queries in a file that the benchmark reads."""

import mmap
import os
from functools import cache
from typing import Any

from django.db.backends.signals import connection_created

from tienlen_site.settings import *  # noqa: F403
from tienlen_site.settings import DATA


@cache
def _counter(pid: int) -> memoryview:
    with (DATA / f"queries.{pid}").open("w+b") as file:
        file.truncate(8)
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("q")


def _count(execute: Any, sql: str, *arguments: Any) -> Any:
    if not sql.startswith(("BEGIN", "SAVEPOINT", "RELEASE")):
        _counter(os.getpid())[0] += 1 + sql.count("; ")
    return execute(sql, *arguments)


def _watch(connection: Any, **_: Any) -> None:
    if _count not in connection.execute_wrappers:
        connection.execute_wrappers.append(_count)


connection_created.connect(_watch)
