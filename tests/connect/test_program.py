"""An outside program as a child process."""

import json
import shlex
import sys
from dataclasses import replace

import psutil
import pytest

from games.connect.failure import ProgramFailed
from games.connect.program import Program
from games.rules import HouseRules, Record, parse_cards
from harness.server import wait_for
from tests.support.game import CHOPPING, FOUR_PAIRS

START = Record([*map(parse_cards, CHOPPING)], 3, opening=False, rules=HouseRules(instant_wins="off"))
AFTER_A_TWO = replace(START, actions=((3, "2H"),))


def answering(answer):
    return f"while read -r line; do echo {shlex.quote(answer)}; done"


def test_it_is_told_its_own_cards_and_what_it_may_play_but_not_the_token(tmp_path, monkeypatch):
    monkeypatch.setenv("TIENLEN_TOKEN", "tl_secret")
    told = tmp_path / "told"
    with Program(f'read -r line; echo "$line$TIENLEN_TOKEN" > {told}; echo PASS') as ask:
        assert ask(AFTER_A_TWO, 1) == "pass"
    assert json.loads(told.read_text()) == {
        **{"seat": 1, "playing": [0, 1, 2, 3], "cards": f"3H {FOUR_PAIRS} 10C JC QC KC", "opening": False},
        **{"lead": 3, "house_rules": {"instant_wins": "off"}, "actions": [[3, "2H"]]},
        **{"turn": 0, "pile": "2H", "plays": [FOUR_PAIRS]},
    }


def test_an_answer_may_have_any_order_and_letter_case():
    with Program(answering(" 2h  2d\r")) as ask:
        assert ask(START, 3) == "2D 2H"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("exit 7", "ended with exit status 7"),
        ("no-such-program", "ended with exit status 127"),
        (answering("pass"), "cannot_pass"),
        (answering("3S"), "not_your_cards"),
        (answering("4H 6H"), "not_a_combination"),
        (answering("timeout"), "neither cards nor 'pass'"),
        (answering(""), "neither cards nor 'pass'"),
        (answering('{"error": "bad_position"}'), "bad_position"),
        (r"printf '\377\n'", "neither cards nor 'pass'"),
    ],
)
def test_a_failure_names_its_cause_and_the_position(command, cause):
    with Program(command) as ask, pytest.raises(ProgramFailed, match=cause) as failure:
        ask(START, 3)
    assert json.loads(str(failure.value).partition("The position was: ")[2])["seat"] == 3


def test_one_that_hangs_is_ended_with_whatever_it_started(tmp_path, monkeypatch):
    monkeypatch.setattr("games.connect.program.ENDING_SECONDS", 0.05)
    note = tmp_path / "pid"
    with Program(
        f"{shlex.quote(sys.executable)} -c 'import signal; signal.pause()' & echo $! > {note}; wait", 0.05
    ) as ask:
        wait_for(lambda: note.exists() and note.read_text())
        child = psutil.Process(int(note.read_text()))
        with pytest.raises(ProgramFailed, match="flush"):
            ask(START, 3)

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(has_ended)
