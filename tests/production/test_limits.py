"""What one client can cost a real server whose limits are on."""

import asyncio
import json
import urllib.error
import urllib.request
from contextlib import suppress

import psutil
import pytest
import websockets

from games.live import limits
from harness.client import Player, play_a_hand, seat_players
from harness.server import Site

SYNC = json.dumps({"type": "sync", "id": "again"})


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings", "TIENLEN_RATE_LIMITS": "on"}
    with Site(tmp_path_factory.mktemp("limits"), **settings) as site:
        yield site


async def close_code(socket):
    await asyncio.wait_for(socket.wait_closed(), 120)
    return socket.close_code


async def test_a_long_frame_is_refused_and_a_huge_one_closes_the_socket(site):
    _, [player] = await seat_players(site.url, 1)
    assert "4.096" in (await player.send_raw("đ" * 100_000))["message"]
    await player.do("sync")
    with suppress(websockets.ConnectionClosed):
        await player.socket.send("x" * 2_000_000)
    assert await close_code(player.socket) in (1009, 1006)


def test_a_huge_request_is_refused(site):
    with pytest.raises(urllib.error.HTTPError, match="413"):
        urllib.request.urlopen(f"{site.url}/accounts/login/", b"x" * 300_000)


async def test_a_user_has_only_so_many_sockets(site):
    player = Player(site.url).sign_up()
    sockets = [await player.open_socket("/ws/lobby/") for _ in range(limits.SOCKETS_A_USER + 1)]
    assert await close_code(sockets.pop()) == 4429
    assert {socket.close_code for socket in sockets} == {None}
    await asyncio.gather(*(socket.close() for socket in sockets))


async def test_a_flood_is_refused_and_then_closed_while_another_table_plays(site):
    _, [flooder] = await seat_players(site.url, 1)

    async def flood():
        with suppress(websockets.ConnectionClosed):
            for _ in range(5000):
                await flooder.socket.send(SYNC)

    await asyncio.gather(flood(), play_a_hand(site.url))
    assert await close_code(flooder.socket) == 4429
    assert any(json.loads(frame).get("code") == "rate_limited" for frame in flooder.frames)


async def test_a_client_that_does_not_read_is_dropped_before_it_grows_the_server(tmp_path):
    with Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.quick_settings") as unlimited:
        _, [deaf] = await seat_players(unlimited.url, 1)
        server = psutil.Process(unlimited.process.pid)
        before = server.memory_info().rss
        deaf.socket.transport.pause_reading()
        with suppress(websockets.ConnectionClosed):
            for _ in range(1000):
                if "it does not read" in unlimited.log():
                    break
                for _ in range(50):
                    await deaf.socket.send(SYNC)
                await asyncio.sleep(0.05)
        assert "it does not read" in unlimited.log()
        assert server.memory_info().rss - before < 20_000_000


async def test_an_address_tries_only_so_many_codes_by_socket_and_its_players_still_reach_their_table(site):
    """This comes last, since it uses up the address's codes for a minute."""
    player = Player(site.url).sign_up()
    code = player.open_table(seats=2)
    closings = []
    while 4429 not in closings and len(closings) < 30:  # A new minute may begin meanwhile.
        for number in range(10):
            with suppress(urllib.error.HTTPError):
                player.get(f"/tables/{len(closings):03}{number:03}/qr.svg")
        closings.append(await close_code(await player.open_socket(f"/ws/tables/ZZZ{len(closings):03}/")))
    assert (closings[0], closings[-1]) == (4404, 4429)
    assert (await player.connect(code)).state["table"]["code"] == code
