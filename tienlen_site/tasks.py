import threading

from celery import shared_task
from django.conf import settings

from games.plumbing import children, database
from tienlen_site.operations import backups, daily

_chores_under_way = threading.Lock()


@shared_task(name="slow.nightly_backup")
def nightly_backup() -> None:
    """In this process: SQLite copies and checks without holding the interpreter, or the writers."""
    with database.recovering():
        if backups.is_due():
            backups.take_nightly()


@shared_task(name="slow.daily_chores")
def daily_chores() -> None:
    """The task does not wait for them, because the audit can take long and reviews need this worker."""
    with database.recovering():
        if daily.is_due() and _chores_under_way.acquire(blocking=False):
            threading.Thread(target=_run_chores, name="daily chores", daemon=True).start()


def _run_chores() -> None:
    """In a process of their own, since a site in one process shares its interpreter with this worker."""
    try:
        children.run("tienlen_site", "daily_chores", niceness=settings.SLOW_NICENESS)
    finally:
        _chores_under_way.release()
