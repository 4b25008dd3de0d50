"""Chromium for the tests of this folder. An error in any page's console fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.chromium import launch
from tests.browser.pages import (
    DESKTOP,
    PATIENCE_MS,
    PHONE,
    STOP_PAINTING,
    STOP_SOUND,
    new_context,
    watch_console,
)
from tests.browser.tables import Game

expect.set_options(timeout=PATIENCE_MS)


# Not for the session: Playwright's event loop must be gone before the async tests of other folders run.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, site):
    """Makes a page in a browser of its own, on `site` unless `url` names another.

    A console error that matches the pattern `allow` is expected. To save CPU, the page shows no pixels
    and plays no sound without `paint=True` and `sound=True`. Other options go to Playwright's context.
    """
    contexts, errors = [], []

    def make(device=DESKTOP, *, url=site.url, allow=None, paint=False, sound=False, **options):
        contexts.append(new_context(browser, url, device, **options))
        if not paint:
            contexts[-1].add_init_script(STOP_PAINTING)
        if not sound:
            contexts[-1].add_init_script(STOP_SOUND)
        watch_console(contexts[-1], errors, allow)
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def new_game(site, new_page):
    """Makes a `Game` of `players` people, whose page is not yet opened."""
    games = []

    def make(device=PHONE, players=2, *, form=None, **options):
        games.append(Game(site, new_page(device, **options), [None] * players, **form or {}))
        return games[-1]

    yield make
    for game in games:
        game.sockets.close()
