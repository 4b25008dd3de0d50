"""A pytest plugin: after a test that commits, the database gets back the rows that `migrate` left in it.

Django's own way is to flush it and make every permission and role again, which takes longer than most tests.
"""

from functools import partial
from itertools import chain

import pytest
from django.db import connection
from django.test import TransactionTestCase

from tests.support.ledger_guards import guards_lifted


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        statements = _statements_for(_all_rows())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", staticmethod(partial(_put_back, statements)))
        yield


def _all_rows():
    with connection.cursor() as cursor:
        rows = {}
        for table in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in cursor.description)
            rows[table, columns] = cursor.fetchall()
        return rows


def _statements_for(rows_by_table):
    """Each comes with its values."""
    statements = []
    for (table, columns), rows in rows_by_table.items():
        statements.append((f"DELETE FROM {table}", []))
        if rows:
            marks = f"({', '.join(['%s'] * len(rows[0]))})"
            insert = f"INSERT INTO {table} ({columns}) VALUES {', '.join([marks] * len(rows))}"
            statements.append((insert, [value for row in rows for value in row]))
    if connection.vendor == "sqlite":
        return statements
    # PostgreSQL takes them all in one round trip.
    texts, values = zip(*statements, strict=True)
    return [("; ".join(texts), list(chain.from_iterable(values)))]


def _put_back(statements):
    with guards_lifted(), connection.cursor() as cursor:
        for statement, values in statements:
            cursor.execute(statement, values)
