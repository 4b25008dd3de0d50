"""Two actions on connections of their own, in an order that the test chooses. For PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from backoffice.actions.log import AlreadyDone
from games.refusals import Refusal
from harness.server import wait_for


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
        return cursor.fetchone()


def race(first, second):
    """`first` is held just short of its commit until `second` is blocked by it. Returns both outcomes."""
    at_commit, release = threading.Event(), threading.Event()

    def run(action, held):
        def pause_then_commit(commit=connection.commit):
            at_commit.set()
            release.wait(60)
            commit()

        if held:
            connection.commit = pause_then_commit
        try:
            action()
            return "done"
        except (Refusal, AlreadyDone) as refused:
            return getattr(refused, "code", "already_done")
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        leading = pool.submit(run, first, True)
        assert at_commit.wait(60)
        following = pool.submit(run, second, False)
        wait_for(lambda: someone_waits_for_a_lock() or following.done())
        release.set()
        return leading.result(), following.result()
