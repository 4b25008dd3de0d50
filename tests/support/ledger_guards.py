"""A pytest plugin: lets Django empty the test database although the ledger refuses every delete."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from ledger import guards


@contextmanager
def guards_lifted(database=connection):
    """For flushing, and for tests that damage the books to see the audit notice."""
    with transaction.atomic(using=database.alias):
        # Putting them back must not hide that a migration lost one.
        assert guards.missing(database) == []
        # PostgreSQL will not alter a table whose deferred foreign keys are still unchecked.
        database.check_constraints()
        guards.remove(database)
        yield
        database.check_constraints()
        guards.install(database)


@pytest.fixture(scope="session", autouse=True)
def flush_past_the_ledger_guards():
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def execute_sql_flush(self, sql_list):
        with guards_lifted(self.connection):
            flush(self, sql_list)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", execute_sql_flush)
        yield
