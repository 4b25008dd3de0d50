from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection

from tienlen_site.operations import backups, restore_detection
from tienlen_site.process import startup


class Command(migrate.Command):
    help = "Updates the database's schema. On SQLite it takes a backup first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-backup", action="store_false", dest="backup", help="migrate although no backup can be made"
        )

    def handle(self, *args: Any, backup: bool, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        protects = backup and connection.vendor == "sqlite" and not only_looks
        # A named migration may lie behind the present one.
        if protects and _has_data() and (options["migration_name"] or startup.needs_migration()):
            self._back_up()
        super().handle(*args, **options)
        if only_looks or startup.needs_migration():
            return
        if protects:
            backups.end_upgrade()
        if restore_detection.is_restored_dump():
            self.stdout.write("The database was restored from a dump.")
            call_command("after_restore", stdout=self.stdout)

    def _back_up(self) -> None:
        try:
            file = backups.take_before_migration()
        except CommandError as error:
            raise CommandError(
                f"Nothing was migrated, because no backup could be made first. {error} "
                "Mend that, or run `tienlen migrate --no-backup`."
            ) from None
        self.stdout.write(f"Backed up to {file} before migrating.")


def _has_data() -> bool:
    return bool(connection.introspection.table_names())
