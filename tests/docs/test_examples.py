"""The manual's examples run."""

import json
import re
import subprocess
import sys

import pytest

from harness.client import PASSWORD, Player
from harness.server import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
CLIENT = ROOT / "docs" / "client.md"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def run(code, *arguments):
    done = subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_client_signs_in_and_plays_a_hand(site):
    player = Player(site.url).sign_up()
    [code] = examples(CLIENT, "python")
    chips, hand_id = re.match(
        r"(\S+) chips: .*/hands/(\w+)/", run(code, site.url, player.name, PASSWORD)
    ).groups()
    assert int(chips) == 10 * json.loads(player.get(f"/hands/{hand_id}.json"))["result"]["net"][0]


@pytest.mark.parametrize(
    "code", [code for page in PAGES if page != CLIENT for code in examples(page, "python")], ids=lambda _: ""
)
def test_a_python_example_runs_and_prints_what_its_comments_say(code):
    assert run(code).splitlines() == re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE)
