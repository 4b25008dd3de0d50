"""An outside bot: any program that speaks the line protocol of `python -m games.bots`."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from games.bots import position_of
from games.rules import Record


class ProgramFailed(Exception):
    """The program ended, or refused a position."""


@contextmanager
def program(command: str) -> Iterator[Callable[[Record, int], str]]:
    """Runs a shell command, which must end when its input closes."""
    process = subprocess.Popen(command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(record: Record, seat: int) -> str:
        assert process.stdin is not None and process.stdout is not None
        with suppress(BrokenPipeError):
            print(json.dumps(position_of(record, seat)), file=process.stdin, flush=True)
        answer: str = process.stdout.readline().strip()
        if not answer or answer.startswith("{"):
            raise ProgramFailed(f"`{command}` answered {answer or 'nothing'}")
        return answer

    try:
        yield ask
    finally:
        process.communicate()
