"""The manual's examples run, and its links lead somewhere."""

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


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_exists(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    sections = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text())
    assert [(to, at) for to, at in sections if at not in anchors_of(page.parent / (to or page.name))] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in ROOT.glob("docs/**/*.md") if f"({page.relative_to(ROOT)})" not in readme] == []
