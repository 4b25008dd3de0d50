import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from games.plumbing.lane import CROWD, CROWDED_SECONDS, GIVE_WAY_SECONDS, Lane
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


def test_later_work_keeps_out_of_the_line_for_a_while_and_leaves_its_place_to_others():
    lane, place, held_meanwhile = Lane(), threading.Lock(), set()
    lane._next_in_line.acquire()  # as by a page that waits

    def time_passes(seconds):
        held_meanwhile.add(place.locked())
        clock.monotonic.return_value += seconds
        if clock.monotonic.return_value >= 1 + GIVE_WAY_SECONDS:
            line_was_joined.set()

    def follow():
        with lane.later_turn(places=place):
            assert place.locked()
            return clock.monotonic.return_value - 1

    line_was_joined = threading.Event()
    with time_stands_still() as clock, ThreadPoolExecutor(1) as threads:
        clock.sleep.side_effect = time_passes
        following = threads.submit(follow)
        line_was_joined.wait(10)
        lane._next_in_line.release()
        assert following.result() == pytest.approx(GIVE_WAY_SECONDS, abs=0.05)
    assert held_meanwhile == {False}


def test_it_is_crowded_for_a_while_once_many_have_waited_in_a_row():
    lane = Lane()

    def follow():
        with lane.turn(3600):
            pass

    def wait_behind(turn, urgent=True):
        """Ends that turn once another is waiting, and returns the other, begun."""
        following = lane.turn(3600, urgent=urgent)
        with ThreadPoolExecutor(1) as threads:
            threads.submit(following.__enter__)
            wait_for(lane._next_in_line.locked)
            turn.__exit__(None, None, None)
        return following

    with time_stands_still() as clock:
        for _ in range(2 * CROWD):
            follow()
        (turn := lane.turn(3600)).__enter__()
        for _ in range(CROWD):
            turn = wait_behind(turn, urgent=False)
            assert not lane.is_crowded()
            turn = wait_behind(turn)
        assert lane.is_crowded()
        clock.monotonic.return_value += CROWDED_SECONDS
        assert not lane.is_crowded()


def time_stands_still():
    return mock.patch("games.plumbing.lane.time", **{"monotonic.return_value": 1.0})
