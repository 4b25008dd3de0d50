"""What the Celery tasks that change tables have in common."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from games.plumbing import database
from games.store import writer

TABLE_SECONDS = 0.2


@contextmanager
def briefly() -> Iterator[None]:
    """The worker also runs the clock, so a table that is held is left to a later sweep."""
    with database.recovering(), database.lock_timeout(TABLE_SECONDS), suppress(writer.Busy):
        yield
