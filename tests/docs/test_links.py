"""The manual's links lead somewhere, and so do the pages of it that the code mentions."""

import os
import re

import pytest

from harness.server import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
SOURCES = (
    "accounts",
    "backoffice",
    "benchmarks",
    "deploy",
    "games",
    "harness",
    "ledger",
    "locale",
    "scripts",
    "templates",
    "tests",
    "tienlen_site",
    "typings",
)


def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(target, start):
    path, _, anchor = target.partition("#")
    file = start.parent / path if path else start
    return file.exists() and (not anchor or anchor in anchors_of(file))


def source_files():
    yield from (path for path in ROOT.iterdir() if path.is_file())
    for source in SOURCES:
        for folder, inner, names in os.walk(ROOT / source):
            inner[:] = [name for name in inner if name not in ("__pycache__", "node_modules", "releases")]
            yield from (ROOT / folder / name for name in names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_exists(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text())
    assert [target for target in targets if not leads_somewhere(target, page)] == []


def test_every_page_that_the_code_mentions_exists():
    mentions = {
        (str(path.relative_to(ROOT)), target)
        for path in source_files()
        for target in re.findall(r"\bdocs/[\w./-]+\.md(?:#[\w-]+)?", path.read_text(errors="ignore"))
    }
    assert len(mentions) > 10
    assert sorted(one for one in mentions if not leads_somewhere(one[1], ROOT / "README.md")) == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in ROOT.glob("docs/**/*.md") if f"({page.relative_to(ROOT)})" not in readme] == []
