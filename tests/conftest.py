import gc
import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from django.conf import settings
from django.db import connection

from harness.databases import fill_with_blank
from harness.server import Site, blank_database

pytest_plugins = ["tests.support.ledger_guards", "tests.support.emptying", "tests.support.selection"]


def pytest_collection_finish():
    """The modules and the tests last for the whole run, so the garbage collector need not go through them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One real server for the whole run, so give each test's players names of their own."""
    with Site(
        tmp_path_factory.mktemp("site"), DJANGO_SETTINGS_MODULE="tests.support.quick_settings"
    ) as running:
        yield running


@pytest.fixture(scope="session")
def postgres_template(tmp_path_factory):
    """In a run that shares its blank databases, Django copies one and has nothing left to migrate."""
    if not (settings.DATABASE_URL and "BLANK_DATABASES" in os.environ):
        yield
        return
    name = f"blank_{secrets.token_hex(4)}"
    url = urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    fill_with_blank(Site(tmp_path_factory.mktemp("template"), DATABASE_URL=url))
    connection.settings_dict["TEST"]["TEMPLATE"] = name
    yield
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
        server.execute(f"DROP DATABASE {name}")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings, postgres_template):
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
