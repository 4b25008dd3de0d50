import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.plumbing.lane import Lane
from harness.server import wait_for


def test_work_waits_for_what_is_ahead_even_if_that_fails():
    lane, done = Lane(), []

    def follow():
        with lane.turn():
            done.append("second")

    with ThreadPoolExecutor(1) as threads, pytest.raises(ZeroDivisionError), lane.turn(3600):
        following = threads.submit(follow)
        wait_for(lambda: lane._next_in_line.locked() or following.done())
        done.append("first")
        raise ZeroDivisionError
    assert done == ["first", "second"]


def test_slow_work_is_overtaken():
    lane, overtaken = Lane(), threading.Event()

    def follow():
        with lane.turn():
            overtaken.set()

    with lane.turn(0.01):
        threading.Thread(target=follow).start()
        assert overtaken.wait(60)
