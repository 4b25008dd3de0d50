from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from tienlen_site.operations import sqlite_import


class Command(BaseCommand):
    help = (
        "Copies a stopped SQLite site into the new PostgreSQL database at DATABASE_URL, whole or not at all."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the site's tienlen.sqlite3")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Copied {sqlite_import.run(file)} rows. Check them with audit_ledger.")
