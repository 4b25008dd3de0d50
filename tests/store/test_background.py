"""Long work runs beside the worker, once at a time."""

import threading

from games.features.daily import hard_bot
from games.plumbing.background import Runner


def running(name):
    return [thread for thread in threading.enumerate() if thread.name == name]


def finish(name):
    for thread in running(name):
        thread.join()


def test_work_begins_only_when_it_is_due_and_not_already_under_way():
    due, begun, may_end, runs = threading.Event(), threading.Event(), threading.Event(), []
    runner = Runner("chores", due.is_set, lambda: (runs.append(1), begun.set(), may_end.wait()))
    runner.begin()
    assert (running("chores"), runs) == ([], [])
    due.set()
    runner.begin()
    begun.wait()
    runner.begin()
    may_end.set()
    finish("chores")
    assert runs == [1]


def test_a_failure_of_the_daily_work_is_logged_without_its_words_and_the_work_begins_again(caplog):
    def fail():
        raise ValueError("3S 4S")

    runner = Runner("chores", lambda: True, fail, hard_bot._kind_of)
    for _ in range(2):
        runner.begin()
        finish("chores")
    assert caplog.messages == ["Work on the chores is left to a later look: ValueError"] * 2
