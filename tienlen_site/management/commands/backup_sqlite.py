import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from tienlen_site.operations.new_file import draft_of


class Command(BaseCommand):
    help = "Copies the SQLite database to a new file, as of one moment. Play may go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"{connection.settings_dict['NAME']} is empty. Is TIENLEN_DATA right?")
        try:
            with draft_of(file) as draft, closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot write {file}: {error}.") from None
        self.stdout.write(f"Backed up to {file}.")
