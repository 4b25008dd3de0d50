"""Where bots think. The hard one has `python -m games.bots` processes, off this one's interpreter lock.

The others take a fifth of a millisecond, which is less than the trip would.
"""

import json
import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from games.bots import characters, quirks
from games.plumbing import children

SEARCHES_AT_ONCE = min(4, max(1, (os.cpu_count() or 1) // 2))  # Half of the cores are left to the people.
ANSWER_SECONDS = 3
PATIENT_SECONDS = 60  # for a table that waits for its bots. Only a process that hangs takes so long.
NICENESS = 9

_advising = threading.Semaphore(1)
_idle: dict[bool, list["subprocess.Popen[str]"]] = {}  # by whether they search


class NoAnswer(Exception):
    """The bot failed, ran late or is too busy."""


def ask(bot: str, view: dict[str, Any], *, search: bool = True, patient: bool = False) -> str:
    """`bot` is a level or a character. A `patient` hard one always spends its whole budget."""
    character = characters.of(bot)
    if character.level != "hard":
        return quirks.choose(character, view)
    search = search and character.quirk != characters.NO_SEARCH
    return _ask_hard(view | {"full_search": patient}, search, PATIENT_SECONDS if patient else ANSWER_SECONDS)


def advise(view: dict[str, Any]) -> str:
    """The hard bot's move for a question or a hint. One at a time, beside those of the bots at the tables."""
    with _turn(_advising):
        return _ask_hard(view | {"full_search": True}, True, ANSWER_SECONDS)


@contextmanager
def _turn(slots: threading.Semaphore) -> Iterator[None]:
    if not slots.acquire(timeout=ANSWER_SECONDS):
        raise NoAnswer("every bot process is busy")
    try:
        yield
    finally:
        slots.release()


def _start(search: bool) -> "subprocess.Popen[str]":
    """It gives way only after its first answer, or on one busy core it would never load in time."""
    options = () if search else ("--no-search",)
    try:
        return children.start("games.bots", "hard", *options, niceness=0, stderr=subprocess.DEVNULL)
    except OSError as error:
        raise NoAnswer(str(error)) from None


def _ask_hard(view: dict[str, Any], search: bool, seconds: float) -> str:
    idle = _idle.setdefault(search, [])
    try:
        process = idle.pop()
    except IndexError:
        process = _start(search)
    assert process.stdin is not None and process.stdout is not None
    watchdog = threading.Timer(seconds, process.kill)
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
        raise NoAnswer("the hard bot did not answer")
    if search:  # An answer without a search is cheap and already late, so it gives way to nothing.
        children.set_niceness(process, NICENESS)
    idle.append(process)
    return answer
