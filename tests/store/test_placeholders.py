import pytest
from django.db import connection


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("query", "values", "row"),
    [
        ("SELECT %s, %s", ["%s", "?"], ("%s", "?")),
        ("SELECT '%%s', '5%%', %s", ["a"], ("%s", "5%", "a")),
        ("SELECT %(b)s, %(a)s", {"a": "x", "b": "y"}, ("y", "x")),
        ("SELECT '%s'", None, ("%s",)),
    ],
)
def test_both_databases_read_placeholders_alike(query, values, row):
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        assert cursor.fetchone() == row
