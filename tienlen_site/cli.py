"""The `tienlen` command, which is also `manage.py`."""

import os
import sys

import django.db
from django.core.management import execute_from_command_line

from games.rules.command import write_utf8
from tienlen_site.process import startup

WITHOUT_DATABASE = {
    *("check", "compilemessages", "diffsettings", "help", "makemessages", "makemigrations"),
    *("sendtestemail", "shell", "version"),
    "doctor",  # It changes nothing, and the check would make a missing database.
    "restore",  # The database may be damaged.
}


def main() -> None:
    write_utf8()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_site.settings")
    words = sys.argv[1:] or ["help"]
    try:
        if words[0] not in WITHOUT_DATABASE and not {"-h", "--help", "--version"} & set(words):
            startup.check_database()
        execute_from_command_line(sys.argv)
    except (django.db.OperationalError, django.db.ProgrammingError) as error:
        if "--traceback" in words:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(
            f"The database failed: {reason}." + (" Run `tienlen migrate`." if _needs_migration() else "")
        )
    except KeyboardInterrupt:
        sys.exit(130)


def _needs_migration() -> bool:
    try:
        return startup.needs_migration()
    except django.db.Error:
        return False
