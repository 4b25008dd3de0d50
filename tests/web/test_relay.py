import asyncio
import threading
from unittest import mock

from games.live.threads import Relay


async def test_calls_that_wait_together_wake_the_loop_once_and_outlive_one_that_fails():
    loop, heard = mock.Mock(wraps=asyncio.get_running_loop()), asyncio.Queue()
    relay = Relay(loop)
    for function, argument in (heard.put_nowait, 1), (int, "no number"), (heard.put_nowait, 2):
        relay.call(function, argument)
    assert [await asyncio.wait_for(heard.get(), 30) for _ in range(2)] == [1, 2]
    assert loop.call_soon_threadsafe.call_count == 1


async def test_a_call_arrives_before_what_its_thread_tells_the_loop_next():
    loop, heard = asyncio.get_running_loop(), asyncio.Queue()
    Relay(loop).call(heard.put_nowait, "state")
    loop.call_soon_threadsafe(heard.put_nowait, "ok")
    assert [await heard.get() for _ in range(2)] == ["state", "ok"]


async def test_every_call_of_many_threads_arrives_in_its_threads_order():
    relay, heard, calls = Relay(asyncio.get_running_loop()), [asyncio.Queue() for _ in range(4)], range(5000)

    def call(queue):
        for number in calls:
            relay.call(queue.put_nowait, number)

    for queue in heard:
        threading.Thread(target=call, args=[queue]).start()
    async with asyncio.timeout(30):
        for queue in heard:
            assert [await queue.get() for _ in calls] == list(calls)
