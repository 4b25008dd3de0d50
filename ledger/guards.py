"""Triggers by which the database itself keeps the books append-only.

SQLite drops a table's triggers when a migration rebuilds it: such a migration must end with `install`.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

MESSAGE = "the ledger is append-only"
BOOKS = ("ledger_posting", "ledger_transfer")


def _triggers(vendor: str) -> dict[str, tuple[str, str, str]]:
    """By name: the event, the table, and the rows for which the event is refused."""
    differs = "IS DISTINCT FROM" if vendor == "postgresql" else "IS NOT"
    identity = " OR ".join(f"OLD.{column} {differs} NEW.{column}" for column in ("id", "kind", "owner_id"))
    triggers = {
        "ledger_account_no_update": ("UPDATE OF id, kind, owner_id", "ledger_account", identity),
        "ledger_account_no_delete": ("DELETE", "ledger_account", "TRUE"),
    }
    for table in BOOKS:
        triggers[f"{table}_no_update"] = ("UPDATE", table, "TRUE")
        triggers[f"{table}_no_delete"] = ("DELETE", table, "TRUE")
        if vendor == "postgresql":
            triggers[f"{table}_no_truncate"] = ("TRUNCATE", table, "TRUE")
        else:
            # INSERT OR REPLACE deletes a row without firing the delete trigger.
            taken = f"EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id)"
            triggers[f"{table}_no_replace"] = ("INSERT", table, taken)
    return triggers


def install(connection: BaseDatabaseWrapper) -> None:
    remove(connection)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
                f" RAISE EXCEPTION '{MESSAGE}' USING ERRCODE = 'integrity_constraint_violation'; END $$"
            )
            action = "EXECUTE FUNCTION ledger_refuse()"
        else:
            action = f"BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
        for name, (event, table, rows) in _triggers(connection.vendor).items():
            each = "STATEMENT" if event == "TRUNCATE" else "ROW"
            cursor.execute(
                f"CREATE TRIGGER {name} BEFORE {event} ON {table} FOR EACH {each} WHEN ({rows}) {action}"
            )


def remove(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DROP FUNCTION IF EXISTS ledger_refuse CASCADE")
        else:
            for name in _triggers(connection.vendor):
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")


def missing(connection: BaseDatabaseWrapper) -> list[str]:
    """The names of the triggers that are absent or switched off."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    return [name for name in _triggers(connection.vendor) if name not in present]
