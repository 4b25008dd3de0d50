"""Tables as this process last saw them committed. One is trusted only after its version is checked."""

import threading
import time
from collections import OrderedDict

from games.play.table import Phase, Table

MOST_TABLES = 5000
KEPT_SECONDS = 120  # Another process may close a table, and this one would never hear of it.

_tables: OrderedDict[str, tuple[float, Table]] = OrderedDict()  # the longest unused first
_lock = threading.Lock()


def get(code: str) -> Table | None:
    kept = _tables.get(code)
    return kept[1] if kept else None


def keep(table: Table) -> None:
    now = time.monotonic()
    with _lock:
        _tables.pop(table.code, None)
        # One that is set aside is read afresh each time, as its rows may have been repaired.
        if table.phase is not Phase.CLOSED and not table.set_aside:
            _tables[table.code] = (now, table)
        while _tables and (
            len(_tables) > MOST_TABLES or next(iter(_tables.values()))[0] < now - KEPT_SECONDS
        ):
            _tables.popitem(last=False)


def drop(code: str) -> None:
    with _lock:
        _tables.pop(code, None)
