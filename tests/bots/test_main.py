import json
import subprocess
import sys
from pathlib import Path

from games.bots import choose
from tests.bots.test_scorings import FIRST_IS_OUT
from tests.bots.test_view import GOOD


def test_each_line_is_answered_at_once_and_a_bad_one_does_not_stop_the_rest():
    command = [sys.executable, "-m", "games.bots", "normal"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root) as bot:

        def ask(line):
            bot.stdin.write(line + b"\n")
            bot.stdin.flush()
            return bot.stdout.readline().decode().strip()

        for line, cause in [
            (b"{oops", "not JSON"),
            (b"\xff\xfe\xfd", "not JSON"),
            (b"[" * 100_000, "not JSON"),
            (b"[]", "must be a JSON object"),
            (b'{"seat": 0}', "lacks playing, cards"),
        ]:
            answer = json.loads(ask(line))
            assert answer["error"] == "bad_position"
            assert cause in answer["message"]
            assert ask(json.dumps(GOOD).encode()) == choose("normal", GOOD)
        assert ask(json.dumps(FIRST_IS_OUT).encode()) == choose("normal", FIRST_IS_OUT)
    assert bot.returncode == 1
