"""Noticing a database that was put back from a backup. Its hands must not go on: their cards may be known.

A machine's snapshot cannot be noticed, because it is the same in every byte.
"""

from django.db import connection

from games.models import Site
from games.plumbing import database
from tienlen_site.environment import CannotStart
from tienlen_site.operations import backup_file

# A dump keeps none of these. The server's changes with `pg_upgrade` too, which is then taken for a restore.
_POSTGRES_ID = """
    SELECT concat_ws('.', system_identifier, pg_database.oid, 'games_site'::regclass::oid)
    FROM pg_control_system(), pg_database WHERE datname = current_database()
"""


def is_restored_dump() -> bool:
    """Whether the site last ran on another PostgreSQL database than this one."""
    return connection.vendor == "postgresql" and Site.load().database_id not in ("", _database_id())


def adopt_database() -> None:
    if connection.vendor == "postgresql" and Site.load().database_id != (found := _database_id()):
        Site.objects.update_or_create(pk=1, defaults={"database_id": found})


def check() -> None:
    """Before a process serves. It mends nothing, since other processes may be starting at the same time."""
    if is_restored_dump():
        raise CannotStart(
            "The database was restored from a dump: run `tienlen migrate`, which voids the hands in play."
        )
    if connection.vendor == "sqlite" and backup_file.KEYS_TABLE in connection.introspection.table_names():
        file = backup_file.site_database()
        raise CannotStart(
            f"The database is a backup that was copied into place: run `tienlen restore {file}`."
        )
    adopt_database()


def _database_id() -> str:
    return str(database.run(_POSTGRES_ID)[0][0])
