"""A pytest plugin: after a test that commits, the database gets back the rows that `migrate` left in it.

Django's own way is to flush it and make every permission and role again, which takes longer than most tests.
"""

from functools import partial

import pytest
from django.db import connection
from django.test import TransactionTestCase

from tests.support.ledger_guards import guards_lifted


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        first_rows = _all_rows()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", staticmethod(partial(_put_back, first_rows)))
        yield


def _all_rows():
    with connection.cursor() as cursor:
        rows = {}
        for table in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in cursor.description)
            rows[table, columns] = cursor.fetchall()
        return rows


def _put_back(rows_by_table):
    with guards_lifted(), connection.cursor() as cursor:
        for (table, columns), rows in rows_by_table.items():
            cursor.execute(f"DELETE FROM {table}")
            if rows:
                values = f"({', '.join(['%s'] * len(rows[0]))})"
                cursor.execute(
                    f"INSERT INTO {table} ({columns}) VALUES {', '.join([values] * len(rows))}",
                    [value for row in rows for value in row],
                )
