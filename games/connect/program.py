"""An outside program that speaks the line protocol of `python -m games.bots`, as a child process."""

import json
import os
import queue
import signal
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from games import rules
from games.bots import position_of
from games.bots.view import View
from games.connect.failure import ProgramFailed
from games.rules.text import as_text

TOKEN_VARIABLE = "TIENLEN_TOKEN"
THINK_SECONDS = 30.0
ENDING_SECONDS = 2
LONGEST_ANSWER = 1000


class Program:
    """A shell command. It shares this process's standard error, and is not given the token."""

    def __init__(self, command: str, seconds: float = THINK_SECONDS) -> None:
        self.command, self.seconds = command, seconds
        self._process = subprocess.Popen(
            command,
            shell=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE},
            process_group=0,  # Ctrl-C is not for it, and whatever it starts can be ended with it.
        )
        self._questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[str] = queue.SimpleQueue()
        # A pipe has no time limit, in either direction.
        threading.Thread(target=self._converse, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._questions.put(b"")
        self._wait_for_its_end()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def __call__(self, record: rules.Record, seat: int) -> str:
        return self.ask(position_of(record, seat))

    def ask(self, position: Mapping[str, Any]) -> str:
        """A move that the rules accept, or out of turn a pass."""
        view = View.from_json(dict(position))
        question = json.dumps({**position, **_worked_out(view)})
        self._questions.put(f"{question}\n".encode())
        try:
            line = self._answers.get(timeout=self.seconds)
        except queue.Empty:
            hung = f"answered nothing in {self.seconds:g} s. Does it end each answer's line, and flush it?"
            raise self._failed(hung, question) from None
        if not line:
            status = self._wait_for_its_end()
            ended = "closed its output" if status is None else f"ended with exit status {status}"
            raise self._failed(f"answered nothing, and {ended}.", question)
        answer = line.strip()
        try:
            return _checked(answer, view)
        except rules.BadCards:
            fault = "which is neither cards nor 'pass'. Anything else belongs on standard error."
        except rules.IllegalAction as error:
            fault = f"which the rules refuse: {error.code}."
        raise self._failed(f"answered {answer!r}, {fault}", question)

    def _failed(self, what: str, question: str) -> ProgramFailed:
        return ProgramFailed(f"`{self.command}` {what}\nThe position was: {question}")

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        answers = None
        with stdout:
            while question := self._questions.get():
                with suppress(OSError):  # It has ended, perhaps with a last word.
                    stdin.write(question)
                    stdin.flush()
                answers = answers or as_text(stdout)  # Only now, since it waits for the first bytes.
                self._answers.put(answers.readline(LONGEST_ANSWER))
            with suppress(OSError):
                stdin.close()
            self._wait_for_its_end()

    def _wait_for_its_end(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(ENDING_SECONDS)
        return None


def _worked_out(view: View) -> dict[str, object]:
    """What follows from a position, so that a program needs no rules of its own."""
    now = view.now
    return {
        "turn": now.turn,
        "pile": now.pile and now.pile.text,
        "plays": [play.text for play in now.legal_plays(view.seat)],
    }


def _checked(answer: str, view: View) -> str:
    if answer.lower() != rules.PASS:
        rules.check_card_names(answer)
        view.now.apply(view.seat, answer)
        return rules.format_cards(rules.parse_cards(answer))
    if view.seat == view.now.turn:
        view.now.apply(view.seat, rules.PASS)
    return rules.PASS
