"""Long work on a thread of its own, so that the Celery worker is free for the clock."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

from games.plumbing import database

log = logging.getLogger(__name__)


class Runner:
    """Does `work` on one thread at a time in each process. `describe` words a failure for the log."""

    def __init__(
        self,
        name: str,
        is_due: Callable[[], bool],
        work: Callable[[], None],
        describe: Callable[[Exception], str] = repr,
    ) -> None:
        self._name, self._is_due, self._work, self._describe = name, is_due, work, describe
        self._working = threading.Lock()

    def begin(self) -> None:
        if not self._working.locked() and self._is_due():
            threading.Thread(target=self._run, name=self._name, daemon=True).start()

    def _run(self) -> None:
        if not self._working.acquire(blocking=False):
            return
        try:
            with database.recovering():
                self._work()
        except Exception as error:
            log.warning("Work on the %s is left to a later look: %s", self._name, self._describe(error))
        finally:
            self._working.release()
            connection.close()
