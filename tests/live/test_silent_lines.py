"""A line that goes silent without closing."""

import asyncio
import json
import time
from types import SimpleNamespace

from games.features.friends import online_status
from games.features.friends.topics import FriendsTopic
from games.live import audience, lines
from harness.client import seat_players
from harness.relay import Relay


async def move_behind(relay, player, code):
    await player.close()
    player.url = relay.url
    await player.connect(code)


async def test_a_silent_player_is_not_dealt_in_and_is_offline_from_when_they_were_last_heard(site):
    code, (an, binh, cuc) = await seat_players(site.url, 3)
    with Relay(site.url) as silent, Relay(site.url) as slow:
        await move_behind(silent, an, code)
        await move_behind(slow, cuc, code)
        slow.delay = 0.4
        await cuc.do("ready")
        await an.do("ready")
        silent.go_silent()
        went_silent = time.time()
        binh.frames.clear()
        await binh.until(lambda state: state["seats"][0]["offline"], 20)
        await binh.do("ready")
        assert binh.state["hand"] is None
        [(since,)] = site.sql(
            "SELECT offline_since FROM games_seat WHERE number = 0"
            " AND table_id = (SELECT id FROM games_table WHERE code = ?)",
            code,
        )
        assert since <= went_silent
        states = [frame for frame in map(json.loads, binh.frames) if frame["type"] == "state"]
        assert not any(state["seats"][2]["offline"] for state in states)

        silent.come_back()
        await binh.until(lambda state: not state["seats"][0]["offline"])
        await an.send("ready")  # On a slow machine it has lapsed by now.
        await an.until(lambda state: state["hand"])  # on the socket that they had all along
        assert not any("heartbeat" in frame for frame in an.frames)


class Socket:
    """A client whose pongs the test gives."""

    def __init__(self, user_id=1, quiet=60):
        self.heard_at = time.monotonic() - quiet
        self.identity = SimpleNamespace(user_id=user_id)
        self.line = lines.Line(self)
        self.line.ping_after(lines.PLAYER_PING_SECONDS)
        self.happened = []

    def ping(self):
        self.happened.append("ping")

    def abort(self):
        self.happened.append("abort")

    def line_changed(self):
        self.happened.append("silent" if self.line.silent else "back")

    async def send_frame(self, frame):
        self.happened.append(type(frame).__name__)

    def answer(self):
        self.heard_at = time.monotonic()

    async def look(self, times=1):
        for _ in range(times):
            await lines.look_at([self])
        return self.happened


async def test_a_stall_of_the_server_is_not_held_against_a_client():
    socket = Socket(quiet=600)
    assert await socket.look(lines.SILENT_LOOKS) == ["ping"]
    socket.answer()
    assert await socket.look(lines.DROP_LOOKS) == ["ping"]


async def test_a_line_that_was_left_alone_is_pinged_at_once_when_it_must_be_watched_more_closely():
    socket = Socket(quiet=2)
    socket.line.ping_after(600)
    assert await socket.look() == []
    socket.line.ping_after(lines.DEAL_PING_SECONDS)
    assert await socket.look() == ["ping"]


async def test_a_silent_socket_may_come_back_and_is_dropped_only_much_later():
    late, dead = Socket(), Socket()
    assert await late.look(lines.DROP_LOOKS - 1) == ["ping", "silent"]
    late.answer()
    assert await late.look(2) == ["ping", "silent", "back"]
    assert await dead.look(lines.DROP_LOOKS) == ["ping", "silent", "abort"]


async def test_after_a_stall_ready_waits_until_the_others_have_answered_or_are_found_silent():
    table, socket = audience.Audience("A", "web"), Socket(quiet=30)
    table.viewers.append(socket)
    table.ping_seconds = lambda user_id: lines.DEAL_PING_SECONDS
    checked = asyncio.create_task(table.check_lines())
    await socket.look(lines.SILENT_LOOKS)
    await asyncio.sleep(0)
    assert not checked.done()
    await socket.look()
    await asyncio.wait_for(checked, 20)


async def test_a_player_is_offline_from_the_end_of_their_last_working_socket():
    table, old, new = audience.Audience("A", "web"), Socket(quiet=30), Socket(quiet=0)
    table.snapshot = SimpleNamespace(servers={1: "web"})
    table.viewers += [old, new]
    await old.look(lines.SILENT_LOOKS + 1)
    assert table._connected() == {1}
    closed_at = time.time()
    table.remove(new)
    assert table._connected() == set() and table._gone_since(set()) >= closed_at


async def test_a_friend_whose_line_is_silent_is_not_online(monkeypatch):
    recorded = []
    monkeypatch.setattr(online_status, "record", lambda server, here: recorded.append(here))
    updates, silent, present = FriendsTopic("web"), Socket(1), Socket(2, quiet=0)
    for socket in (silent, present):
        await updates.add(socket)
        await socket.look(lines.SILENT_LOOKS + 1)
    await updates.record_presence()
    updates.remove(silent)
    await updates.record_presence()
    assert recorded == [{2}, {2}]
