"""A pytest plugin: which tests belong to the SQLite pass, and which to the PostgreSQL pass.

Without DATABASE_URL: every test but those marked `postgres`.
With it: those, and every test that uses Django's test database.
"""

import os

import pytest

SLOW = ("tests/faults/", "tests/production/", "tests/releases/", "tests/browser/")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests that need no server or browser")


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: runs only in the PostgreSQL pass")
    config.addinivalue_line("markers", "sqlite: runs only in the SQLite pass")


def pytest_collection_modifyitems(config, items):
    belongs = _in_postgres_pass if os.environ.get("DATABASE_URL") else _in_sqlite_pass
    chosen = {item for item in items if belongs(item) and (not config.option.quick or _is_quick(item))}
    config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
    items[:] = sorted((item for item in items if item in chosen), key=_haste)


def _is_quick(item):
    """A test gets a server from the `site` fixture, or else its module imports the means to start one."""
    starts_servers = {"Site", "Stack"} & {
        value.__name__
        for value in vars(item.module).values()
        if isinstance(value, type) and value.__module__.startswith("harness.")
    }
    return not (item.nodeid.startswith(SLOW) or "site" in item.fixturenames or starts_servers)


def _haste(item):
    """The slow folders go first, so that no process is still in one when the others have finished."""
    return next((rank for rank, folder in enumerate(SLOW) if item.nodeid.startswith(folder)), len(SLOW))


def _in_sqlite_pass(item):
    return not item.get_closest_marker("postgres")


def _in_postgres_pass(item):
    marks = {mark.name for mark in item.iter_markers()}
    uses_database = "django_db" in marks or {"db", "transactional_db"} & set(item.fixturenames)
    return "postgres" in marks or (uses_database and "sqlite" not in marks)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"A test may not be skipped; mark it `postgres` or `sqlite`. {report.longrepr}"
    return report
