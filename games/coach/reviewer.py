"""Running `python -m games.review` for one hand, off this process's interpreter lock."""

import json
import subprocess
from collections.abc import Callable
from typing import Any

from games.plumbing import children

NICENESS = 10  # behind the bots at the tables
REPORT_SECONDS = 0.5
MOST_SECONDS = 300


class Failed(Exception):
    """The command gave no review."""


def run(record: dict[str, Any], seat: int, report: Callable[[int], None]) -> dict[str, Any]:
    """The command's line. Until it comes, `report` keeps hearing the percentage done."""
    arguments = ("-", str(seat), "--progress")
    try:
        process = children.start("games.review", *arguments, niceness=NICENESS, stderr=subprocess.PIPE)
    except OSError as error:
        raise Failed(str(error)) from None
    with process:
        try:
            output = _output(process, json.dumps(record), report)
        finally:
            process.kill()
    if process.returncode:
        raise Failed(f"the command ended with status {process.returncode}")
    line: dict[str, Any] = json.loads(output)
    return line


def _output(process: "subprocess.Popen[str]", record: str, report: Callable[[int], None]) -> str:
    for turn in range(int(MOST_SECONDS / REPORT_SECONDS)):
        try:
            return process.communicate(None if turn else record, REPORT_SECONDS)[0]
        except subprocess.TimeoutExpired as so_far:
            report(max((int(word) for word in (so_far.stderr or b"").split() if word.isdigit()), default=0))
    raise Failed("the command ran out of time")
