"""What each release stored: see tests/releases/make.py."""

import hashlib
import json
import lzma
import sqlite3
import tempfile
from contextlib import closing

import psycopg
from django.db.migrations.loader import MigrationLoader

from games import rules
from harness.databases import fill_with_blank
from harness.server import ROOT, Site

RELEASES = sorted(path.parent for path in ROOT.glob("tests/releases/*/tienlen.sqlite3.xz"))
SECRET_KEY = "only for the tests' old releases, whose sessions it signed"


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def records_of(release):
    return list(rules.read_records((release / "hands.jsonl").read_bytes()))


def checksums_file(release):
    return release.with_name("checksums") / f"{release.name}.sha256"


def checksums_of(release):
    """Of its files and of the migrations that its database has had, as `sha256sum` writes them."""
    with tempfile.TemporaryDirectory() as folder:
        applied = copy_of(release, folder).sql("SELECT app, name FROM django_migrations")
    migrations = [ROOT / app / "migrations" / f"{name}.py" for app, name in applied if (ROOT / app).is_dir()]
    return "".join(
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(ROOT).as_posix()}\n"
        for file in sorted([*release.iterdir(), *migrations])
    )


def copy_of(release, folder):
    """A site, not yet started or migrated, on that release's database."""
    site = Site(folder, TIENLEN_SECRET_KEY=SECRET_KEY)
    (site.folder / "tienlen.sqlite3").write_bytes(
        lzma.decompress((release / "tienlen.sqlite3.xz").read_bytes())
    )
    return site


def copy_into_postgres(site, stack):
    """Builds the schema from the migrations that the site's database has had, and copies its rows."""
    applied = site.sql("SELECT app, name FROM django_migrations ORDER BY id")
    if set(MigrationLoader(None).graph.leaf_nodes()) <= set(applied):
        fill_with_blank(stack)
    else:
        stack.shell(
            "from django.db import connection; from django.db.migrations.executor import MigrationExecutor;"
            f"MigrationExecutor(connection).migrate({list(dict(applied).items())})"
        )
    names = stack.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    with (
        closing(sqlite3.connect(site.folder / "tienlen.sqlite3")) as source,
        psycopg.connect(stack.database_url) as target,
    ):
        target.execute("SET session_replication_role = replica; SET TIME ZONE 'UTC'")
        for name in {name for (name,) in names} - {"django_migrations"}:
            target.execute(f"DELETE FROM {name}")  # A blank database has its own roles and mint.
            rows = source.execute(f"SELECT * FROM {name}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        numbered = "SELECT table_name FROM information_schema.columns WHERE is_identity = 'YES'"
        for (name,) in target.execute(numbered).fetchall():
            target.execute(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}")
