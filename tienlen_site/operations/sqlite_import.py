"""Moving a site from SQLite to PostgreSQL, row for row.

Django's dumpdata and loaddata cannot: they round times, and the ledger's triggers refuse their updates.
"""

from itertools import islice
from pathlib import Path

import django.db
from django.apps import apps
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection, connections, models, transaction
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User

SOURCE = "sqlite_import"
BATCH = 2000


def run(file: Path) -> int:
    """Returns the number of rows copied."""
    if connection.vendor != "postgresql":
        raise CommandError("Set DATABASE_URL to the new PostgreSQL database.")
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[SOURCE] = connections.configure_settings(wanted)["default"]
    try:
        theirs = set(MigrationRecorder(connections[SOURCE]).applied_migrations())
    except django.db.DatabaseError as error:
        raise CommandError(f"Cannot read {file}: {error}.") from None
    call_command("migrate", verbosity=0, interactive=False)
    if theirs != set(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(f"{file} is not of this version: run `migrate` without DATABASE_URL first.")
    with transaction.atomic(), transaction.atomic(SOURCE):
        if User.objects.exists():
            raise CommandError("The PostgreSQL database already has players. Import into a new one.")
        return _replace_all()


def _replace_all() -> int:
    stored = [model for model in apps.get_models(include_auto_created=True) if model._meta.managed]
    tables = {
        connection.ops.quote_name(model._meta.db_table): model for model in stored if not model._meta.proxy
    }
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
        # The migrations made rows, such as the mint and the permissions, whose ids may differ in the source.
        cursor.execute(f"TRUNCATE {', '.join(tables)}")
        count = sum(_copy(model, table) for table, model in tables.items())
        connection.check_constraints()
        for table in tables:
            cursor.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER")
    return count


def _copy(model: type[models.Model], table: str) -> int:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    source = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
        for row in source.iterator(BATCH)
    )
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
            count += len(batch)
        if key := model._meta.auto_field:
            # The mint and the house have negative ids.
            following = f'GREATEST(MAX("{key.column}"), 0) + 1'
            cursor.execute(
                f"SELECT setval(pg_get_serial_sequence(%s, %s), {following}, false) FROM {table}",
                [table, key.column],
            )
    return count
