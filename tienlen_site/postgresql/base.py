"""Django's PostgreSQL backend with our time limits, reached directly or through a pooler such as PgBouncer.

The limits are not sent as libpq's `options`: PgBouncer refuses or drops that, and the URL may have its own.
"""

from typing import Any
from weakref import WeakKeyDictionary

from django.db.backends.postgresql import base

# A hung process must not hold a lock for ever, nor anyone wait for one for ever.
LIMITS = {"idle_in_transaction_session_timeout": "15s", "lock_timeout": "10s"}
_WHO = "SELECT pg_backend_pid(), ARRAY(SELECT name FROM pg_settings WHERE source = 'client')"

# The connections that go through a pooler, each with what begins its transactions.
_pooled: WeakKeyDictionary[Any, str] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def behind_pooler(self) -> bool:
        """If so, nothing outlives a transaction: no setting, prepared statement, cursor or lock."""
        self.ensure_connection()
        return self.connection in _pooled

    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)  # type: ignore[misc]
        process, set_in_url = connection.execute(_WHO).fetchone()
        limits = [f"{name} = '{value}'" for name, value in LIMITS.items() if name not in set_in_url]
        if process == connection.info.backend_pid:  # A pooler makes up the number that it gives its client.
            connection.execute("; ".join(f"SET {limit}" for limit in limits))
        else:
            _pooled[connection] = "; ".join(f"SET LOCAL {limit}" for limit in limits)
        return True

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit and (limits := _pooled.get(self.connection)):
            with self.wrap_database_errors:
                self.connection.execute(limits)

    def chunked_cursor(self) -> Any:
        return self.cursor() if self.behind_pooler and not self.in_atomic_block else super().chunked_cursor()
