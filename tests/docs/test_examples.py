"""The manual's examples run."""

import json
import re
import subprocess
import sys

import pytest

from harness.client import Player
from harness.server import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


_BOT, CLIENT = examples(ROOT / "docs" / "your-own-bot.md", "python")


def run(code, *arguments):
    done = subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_client_plays_a_hand(site, monkeypatch):
    player = Player(site.url).sign_up()
    monkeypatch.setenv("TIENLEN_TOKEN", player.make_token())
    net = int(run(CLIENT, site.url).removesuffix(" cards\n"))
    assert json.loads(player.get("/my-data/hands.jsonl"))["result"]["net"][0] == net


@pytest.mark.parametrize(
    "code", [code for page in PAGES for code in examples(page, "python") if code != CLIENT], ids=lambda _: ""
)
def test_a_python_example_runs_and_prints_what_its_comments_say(code):
    assert run(code).splitlines() == re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE)
