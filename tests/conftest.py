from pathlib import Path

import pytest
from django.conf import settings

from harness.server import Site, blank_database

pytest_plugins = ["tests.support.ledger_guards", "tests.support.emptying", "tests.support.selection"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One real server for the whole run, so give each test's players names of their own."""
    with Site(
        tmp_path_factory.mktemp("site"), DJANGO_SETTINGS_MODULE="tests.support.quick_settings"
    ) as running:
        yield running


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite the tests' database begins as a migrated copy, which Django is told to keep."""
    if not settings.DATABASE_URL:
        Path(settings.DATABASES["default"]["TEST"]["NAME"]).write_bytes(blank_database())
    return not settings.DATABASE_URL


@pytest.fixture
def no_worker(monkeypatch):
    monkeypatch.setattr("games.plumbing.jobs.queue", lambda *args, **options: None)


@pytest.fixture(autouse=True)
def any_number_of_codes(monkeypatch):
    """The tests open their tables from one address, faster than any crowd."""
    monkeypatch.setattr("accounts.tokens.limits.CODES", 10**9)
