"""The PostgreSQL that an operator may really have: behind PgBouncer, with options, in another encoding."""

import os
from contextlib import contextmanager

import dj_database_url
import psycopg
import pytest
from django.conf import settings
from django.db import connections, transaction

from harness.databases import PgBouncer, Postgres
from harness.server import Site
from tests.production.test_starting import refusal

pytestmark = pytest.mark.postgres
LIMITS = "SELECT current_setting('idle_in_transaction_session_timeout'), current_setting('lock_timeout')"


@contextmanager
def connected(url, blocker):
    """By the product's backend and its pool."""
    wanted = dj_database_url.parse(url, engine=settings.DATABASES["default"]["ENGINE"])
    wanted["OPTIONS"] = {"pool": {"min_size": 1}, **wanted.get("OPTIONS", {})}
    connections.settings["other"] = connections.configure_settings({"default": wanted})["default"]
    with blocker.unblock():
        try:
            yield connections["other"]
        finally:
            connections["other"].close()
            connections["other"].close_pool()
            del connections["other"], connections.settings["other"]


def row(database, sql):
    with database.cursor() as cursor:
        return cursor.execute(sql).fetchone()


@pytest.mark.parametrize(
    ("query", "limits"),
    [
        ("", ("15s", "10s", "0")),
        ("?options=-c%20statement_timeout%3D1min", ("15s", "10s", "1min")),
        ("?options=-c%20lock_timeout%3D2s", ("15s", "2s", "0")),
        ("?currentSchema=public", ("15s", "10s", "0")),
    ],
)
def test_options_in_the_url_change_only_the_limits_that_they_name(django_db_blocker, query, limits):
    with connected(os.environ["DATABASE_URL"] + query, django_db_blocker) as database:
        assert row(database, f"{LIMITS}, current_setting('statement_timeout')") == limits
        assert not database.behind_pooler


def test_behind_pgbouncer_each_transaction_has_the_limits_and_no_cursor_outlives_one(
    django_db_blocker, tmp_path
):
    postgres = Postgres(tmp_path / "postgres.log", durable=False)
    try:
        with (
            postgres,
            PgBouncer(tmp_path / "pgbouncer.log", postgres) as bouncer,
            connected(bouncer.url("postgres"), django_db_blocker) as database,
        ):
            assert database.behind_pooler
            for _ in range(2):
                with transaction.atomic("other"):
                    database.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                    assert row(database, LIMITS) == ("15s", "10s")
            with database.chunked_cursor() as cursor:
                cursor.execute("SELECT generate_series(1, 3)")
                assert cursor.fetchmany(2) + cursor.fetchmany(2) == [(1,), (2,), (3,)]
            postgres.stop()
    finally:
        postgres.remove()


def test_a_database_that_cannot_hold_vietnamese_is_refused_before_it_is_migrated(tmp_path):
    url = os.environ["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE ascii ENCODING SQL_ASCII TEMPLATE template0")
    line = refusal(Site(tmp_path, DATABASE_URL=f"{url.rpartition('/')[0]}/ascii"), "migrate")
    assert "is in SQL_ASCII" in line and "createdb --encoding UTF8" in line
