"""The socket on which a page listens to topics."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest

from games.features.friends import online_status
from games.features.friends.topics import FriendsTopic
from games.features.lobby.topics import LobbyTopic
from games.live import lines
from games.live.consumers import UpdatesConsumer
from games.live.threads import readers
from harness.client import Player


async def frames_before_heartbeat(player, path):
    frames = []
    async with player.open_socket(f"{path}&heartbeat=3") as socket, asyncio.timeout(60):
        while (frame := json.loads(await socket.recv()))["type"] != "heartbeat":
            frames.append(frame)
    return frames


async def test_a_socket_hears_the_topics_that_its_address_names_and_no_others(site):
    player = await asyncio.to_thread(Player(site.url).sign_up)
    expected = {
        "/ws/updates/?topics=lobby,calls,friends&online=1": {"lobby", "call", "invitations", "online"},
        "/ws/updates/?topics=calls&online=1&announced=-1": {"call", "announcement"},
        "/ws/updates/?topics=": set(),
        "/ws/lobby/?topics=calls&online=1": {"lobby"},
        "/ws/calls/?": {"call"},
        "/ws/friends/?": {"invitations"},
        "/ws/friends/?online=1": {"invitations", "online"},
        "/ws/updates/?topics=calls,weather": {"error", "call"},
    }
    heard = await asyncio.gather(*(frames_before_heartbeat(player, path) for path in expected))
    assert [{frame["type"] for frame in frames} for frames in heard] == list(expected.values())
    assert heard[-1][0] == {
        "type": "error",
        "id": None,
        "code": "bad_message",
        "message": "Không có chủ đề “weather”.",
    }


@pytest.mark.parametrize(("names", "seconds"), [([], 20), (["lobby"], 20), (["lobby", "friends"], 10)])
async def test_a_socket_is_pinged_as_often_as_its_topics_need(names, seconds):
    socket = UpdatesConsumer()
    socket.hub = SimpleNamespace(topics=[LobbyTopic("web"), FriendsTopic("web")])
    socket.scope = {"url_route": {"kwargs": {}}, "query_string": f"topics={','.join(names)}".encode()}
    socket.line = lines.Line(SimpleNamespace(heard_at=0, ping=lambda: None))
    await socket.joined()
    assert [socket.line.ping_if_quiet(now) for now in (seconds - 0.1, seconds)] == [False, True]


async def test_presence_is_not_written_on_the_thread_that_lets_sockets_in(monkeypatch):
    threads = []
    monkeypatch.setattr(online_status, "record", lambda *_: threads.append(threading.current_thread()))
    topic, socket = FriendsTopic("web"), UpdatesConsumer()
    socket.identity, socket.line = SimpleNamespace(user_id=1), lines.Line(None)
    await topic.add(socket)
    await topic.record_presence()
    [written_on] = threads
    assert written_on is not await readers.run(threading.current_thread)
