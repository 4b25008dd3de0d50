"""Bots think in `python -m games.bots` processes: off this one's interpreter lock, blind to its memory."""

import json
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from games.plumbing import children

AT_ONCE = 2
ANSWER_SECONDS = 3
NICENESS = 5

_slots = threading.Semaphore(AT_ONCE)
_advising = threading.Semaphore(1)
_idle: dict[str, list["subprocess.Popen[str]"]] = {}


class NoAnswer(Exception):
    """The bot failed, ran late or is too busy."""


def ask(level: str, view: dict[str, Any]) -> str:
    try:
        with _turn(_slots):
            return _ask(level, view)
    except OSError as error:
        raise NoAnswer(str(error)) from None


def advise(view: dict[str, Any]) -> str:
    """The hard bot's move in a replay. One at a time, so that the bots at the tables keep a process."""
    with _turn(_advising):
        return ask("hard", view)


@contextmanager
def _turn(slots: threading.Semaphore) -> Iterator[None]:
    if not slots.acquire(timeout=ANSWER_SECONDS):
        raise NoAnswer("every bot process is busy")
    try:
        yield
    finally:
        slots.release()


def _ask(level: str, view: dict[str, Any]) -> str:
    idle = _idle.setdefault(level, [])
    try:
        process = idle.pop()
    except IndexError:
        process = children.start("games.bots", level, niceness=NICENESS, stderr=subprocess.DEVNULL)
    assert process.stdin is not None and process.stdout is not None
    watchdog = threading.Timer(ANSWER_SECONDS, process.kill)
    watchdog.daemon = True
    watchdog.start()
    answer = ""
    with suppress(OSError):
        print(json.dumps(view), file=process.stdin, flush=True)
        answer = process.stdout.readline().strip()
    watchdog.cancel()
    if not answer:
        process.kill()
        process.communicate()
        raise NoAnswer(f"the {level} bot did not answer")
    idle.append(process)
    return answer
