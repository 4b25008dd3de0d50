"""Putting a backup in the place of the site's SQLite database.

All the work is done on a copy, which then takes the database's name in one step. So a restore that is refused
or killed leaves the site either as it was or wholly restored.
"""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from backoffice.models import FirstAdminKey
from games.store import after_restore
from tienlen_site import environment, secret_keys
from tienlen_site.operations import backup_file, backups, restore_detection
from tienlen_site.process import data_folder

OWN_APPS = {"accounts", "games", "ledger"}
RUNNING = "The site is running on {}. Stop it, and then restore."


class Restored(NamedTuple):
    kept: Path | None  # the backup of what was there
    voided: int
    keys: list[str]  # the backup's
    signs_out: bool  # Its players' sign-ins fit no key that the site will have.


def run(file: Path) -> Restored:
    if connection.vendor != "sqlite":
        raise CommandError(
            "This site is on PostgreSQL: back it up with pg_dump. To restore, run pg_restore "
            "and then `tienlen migrate`."
        )
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    database = backup_file.site_database()
    try:
        with _site_stopped(database), _workshop(database) as workshop:
            copy = workshop / database.name
            keys = _unpack(file, copy)
            with _as_database(copy):
                call_command("migrate", verbosity=0, interactive=False, backup=False)
                voided = make_safe()
                keeps_own = not keys or environment.text("TIENLEN_SECRET_KEY")
                accepted = [*keys, *backup_file.keys_in_use()] if keeps_own else keys
                signs_out = not backup_file.sign_ins_fit(accepted)
            kept = _keep(database, file.resolve())
            _swap(copy, database, keys)
    except OSError as error:
        raise CommandError(f"Cannot restore {file}: {error.strerror}: {error.filename}.") from None
    except sqlite3.Error as error:
        raise CommandError(f"Cannot restore {file} into {database.parent}: {error}.") from None
    finally:
        _give_to_owner(database)
    return Restored(kept, voided, keys, signs_out)


def make_safe() -> int:
    """Replaces what was secret in the restored database. Returns the number of hands that were voided."""
    FirstAdminKey.objects.all().delete()  # Its link may have been used since, and works only once.
    voided = after_restore.run()
    restore_detection.adopt_database()  # This comes last, so that work that was cut short is done again.
    return voided


@contextmanager
def _site_stopped(database: Path) -> Iterator[None]:
    """Holds the lock of `serve`, so that none starts meanwhile."""
    connection.close()
    try:
        lock = data_folder.lock(data_folder.SERVE_LOCK)
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CommandError(RUNNING.format(database.parent)) from None
    with closing(lock):
        _check_unused(database)
        yield


def _check_unused(database: Path) -> None:
    """Daphne and Celery take no lock of ours, but SQLite knows if any process has the database open."""
    if not database.exists():
        return
    try:
        with closing(sqlite3.connect(database, timeout=1, isolation_level=None)) as probe:
            probe.execute("PRAGMA locking_mode=EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # Any other error is a reason to restore.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(RUNNING.format(database.parent)) from None


@contextmanager
def _workshop(database: Path) -> Iterator[Path]:
    folder = database.with_name("restoring")
    shutil.rmtree(folder, ignore_errors=True)  # A restore that was killed leaves it.
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _unpack(file: Path, copy: Path) -> list[str]:
    """Copies and checks the database, and returns its keys. The file itself is only read."""
    backup_file.check_room(copy.parent.parent, backup_file.size_of(file) + backup_file.MB)
    copy.touch(mode=0o600)
    for part, target in zip(backup_file.with_log(file), (copy, Path(f"{copy}-wal")), strict=False):
        shutil.copyfile(part, target)
    with copy.open("rb") as opened:
        if opened.read(len(backup_file.MAGIC)) != backup_file.MAGIC:
            raise CommandError(f"{file} is not a backup of a Tiến Lên site.")
    if not backup_file.is_whole(copy):
        raise CommandError(f"{file} is cut short. Copy it again, or take another backup.")
    try:
        with closing(sqlite3.connect(copy, isolation_level=None)) as unpacked:
            backup_file.check(unpacked)
            _check_release(file, unpacked)
            return backup_file.take_keys(unpacked)
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{file} is damaged: {error}.") from None


def _check_release(file: Path, unpacked: sqlite3.Connection) -> None:
    if not all(backup_file.has_table(unpacked, name) for name in ("django_migrations", "games_table")):
        raise CommandError(f"{file} is not a backup of a Tiến Lên site.")
    applied = set(unpacked.execute("SELECT app, name FROM django_migrations"))
    known = set(MigrationLoader(None).disk_migrations)
    if not {app for app, _name in applied & known} >= OWN_APPS:
        raise CommandError(f"{file} is not a backup of a Tiến Lên site.")
    if unknown := applied - known:
        raise CommandError(
            f"{file} is from a newer release, which has the migration {'.'.join(min(unknown))}. "
            "Install that release, and then restore."
        )


@contextmanager
def _as_database(copy: Path) -> Iterator[None]:
    """Points the site's code at the copy, as Django's test runner does."""
    name = connection.settings_dict["NAME"]
    connection.settings_dict["NAME"] = copy
    try:
        yield
        with connection.cursor() as cursor:  # Only this one file is moved, so all must be in it.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name


def _keep(database: Path, restored: Path) -> Path | None:
    if not (database.exists() and backup_file.size_of(database)):
        return None
    try:
        return backups.take(backups.RESTORE, spare=restored)
    except backup_file.Damaged:
        return backups.keep_damaged()


def _give_to_owner(database: Path) -> None:
    """Run with sudo, a restore would leave files that the site's own user cannot open."""
    data = database.parent
    if sys.platform != "win32" and os.geteuid() == 0 and (owner := data.stat()).st_uid != 0:
        made = [
            database,
            data / "secret_key",
            data / secret_keys.FILE,
            *data.glob("*.lock"),
            backups.folder(),
        ]
        for path in (*made, *(backup.file for backup in backups.listed())):
            with suppress(OSError):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _swap(copy: Path, database: Path, keys: list[str]) -> None:
    """After each of these steps, the site accepts the sign-ins of whichever database is in place."""
    data, own = Path(settings.DATA), backup_file.keys_in_use()
    _check_unused(database)  # This also moves the old database's log into it.
    if keys:
        secret_keys.accept(data, {keys[0]: keys[1:]} | {own[0]: [*own[1:], *keys]})
    for suffix in ("-wal", "-shm", "-journal"):  # SQLite would apply the old database's log to the new one.
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    with copy.open("r+b") as written:
        os.fsync(written.fileno())
    copy.replace(database)
    if keys and not environment.text("TIENLEN_SECRET_KEY"):
        secret_keys.replace(data, keys[0])
        secret_keys.accept(data, {keys[0]: keys[1:]})
    backups.end_upgrade()
