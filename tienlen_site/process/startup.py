"""What a process checks before it starts. Each failure is one line."""

import logging
import sqlite3
import sys
import time
from contextlib import suppress
from typing import Any

import django.db
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tienlen_site.environment import CannotStart

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
WAIT_SECONDS = 15
# A hung process must not hold a lock for ever, nor anyone wait for one for ever.
POSTGRES_LIMITS = {"idle_in_transaction_session_timeout": "15s", "lock_timeout": "10s"}


def check_database() -> None:
    if connection.vendor == "sqlite":
        if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
            raise CannotStart(
                f"SQLite 3.35 or newer is needed, and this Python has {sqlite3.sqlite_version}. "
                "Use a newer build of Python, or set DATABASE_URL."
            )
        try:
            connection.ensure_connection()
        except django.db.Error as error:
            hint = (
                ". Is its folder full or read-only?" if isinstance(error, django.db.OperationalError) else ""
            )
            raise CannotStart(f"Cannot open {connection.settings_dict['NAME']}: {error}{hint}") from None
        return
    import psycopg

    parameters = {"connect_timeout": CONNECT_SECONDS, **connection.get_connection_params()}
    try:  # Directly: the pool would retry, and then hide the reason.
        with psycopg.connect(**parameters) as direct:
            encoding = direct.info.parameter_status("server_encoding")
            _store_limits(direct)
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]
        raise CannotStart(f"Cannot reach PostgreSQL at DATABASE_URL: {reason}") from None
    if encoding not in ("UTF8", None):
        raise CannotStart(
            f"The database at DATABASE_URL is in {encoding}, which cannot hold Vietnamese. "
            "Make one with `createdb --encoding UTF8 --template template0 NAME`."
        )


def _store_limits(direct: Any) -> None:
    """As the role's defaults in this database, which hold behind PgBouncer too. Any other setting stands."""
    direct.execute("SELECT pg_advisory_xact_lock(0)")  # Processes that start together would collide.
    unset = "SELECT name, quote_ident(current_database()) FROM pg_settings WHERE source = 'default'"
    for name, database in direct.execute(unset).fetchall():
        if limit := POSTGRES_LIMITS.get(name):
            setting = f"SET {name} = '{limit}'"
            direct.execute(f"ALTER ROLE SESSION_USER IN DATABASE {database} {setting}; {setting}")


def check_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    timeouts = {"socket_connect_timeout": CONNECT_SECONDS, "socket_timeout": CONNECT_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **timeouts) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:
        raise CannotStart(f"Cannot reach Redis at REDIS_URL: {error}") from None


def needs_migration() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def wait_for_servers() -> None:
    """For Daphne and Celery, which a machine may start a little before its servers or the migration."""
    give_up, said = time.monotonic() + WAIT_SECONDS, False
    while problem := _problem():
        if not said:
            log.error("%s", problem)
            said = True
        if time.monotonic() > give_up:
            raise CannotStart(1)
        time.sleep(0.5)
    if said:
        log.info("That is mended; starting")


def _problem() -> object:
    from tienlen_site.operations import restore_detection  # This module is read before the models are loaded.

    try:
        check_database()
        check_redis()
        if needs_migration():
            return "The database is not up to date: run `tienlen migrate`."
        restore_detection.check()
        return None
    except (CannotStart, django.db.Error) as error:
        return error
    finally:
        connection.close()
        if hasattr(connection, "close_pool"):  # Its threads would not survive a worker's fork.
            connection.close_pool()


def raise_open_file_limit() -> None:
    """Each socket is a file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS refuses its own "unlimited".
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return
