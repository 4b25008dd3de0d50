"""What the commands that read hand records share: one line of JSON for each record, and the exit status."""

import io
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from .reader import read_records

FILE_HELP = "one record, or one after another; - for standard input"
STATUS_HELP = "Exit status: 1 if a line has an error or there is no record, 2 if the file cannot be read."


def print_lines(file: str, line_for: Callable[[object], dict[str, Any]]) -> int:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        print(f"Cannot read {file}: {error.strerror}.", file=sys.stderr)
        return 2
    empty, failed = True, False
    for record in read_records(data):
        line = line_for(record)
        print(json.dumps(line))
        empty, failed = False, failed or "error" in line
    if empty:
        print(f"There is no record in {file}.", file=sys.stderr)
    return int(failed or empty)


def write_utf8() -> None:
    """On Windows a file or a pipe gets a code page such as cp1252, in which Vietnamese cannot be written."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def exit_with(main: Callable[[], int]) -> NoReturn:
    write_utf8()
    try:
        status = main()
        sys.stdout.flush()
    except BrokenPipeError:  # As in `| head`. Python would flush, and complain, once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
