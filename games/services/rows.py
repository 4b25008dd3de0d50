"""Saving only what changed in a row, without the ORM's cost of building a query each time."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{_fields(model)[name].column}" = %s' for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = %s'


def remember(row: Model) -> None:
    """Notes the row as stored. From here on a JSON value must be replaced, not changed in place."""
    values = vars(row)
    values["_stored"] = [values[name] for name in _fields(type(row))]


def changes(row: Model) -> tuple[str, ...]:
    values = vars(row)
    pairs = zip(_fields(type(row)), values["_stored"], strict=True)
    return tuple([name for name, stored in pairs if values[name] != stored])


def update(changed: Sequence[tuple[Model, tuple[str, ...]]]) -> None:
    """Stores the named fields of each row."""
    connection = connections[DEFAULT_DB_ALIAS]
    statements = []
    for row, names in changed:
        fields = _fields(type(row))
        values = [_prepared(fields[name], getattr(row, name), connection) for name in names]
        statements.append((_update_sql(type(row), names), [*values, row.pk]))
    if connection.vendor == "postgresql":  # one trip for all
        statements = [
            ("; ".join(sql for sql, _ in statements), [v for _, values in statements for v in values])
        ]
    with connection.cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, values)
    for row, _names in changed:
        remember(row)


def _prepared(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    return value if type(value) in (int, float, bool) else field.get_db_prep_save(value, connection)
