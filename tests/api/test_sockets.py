import asyncio
import json

import pytest
import websockets

from harness.client import Player, open_socket_by_token


async def test_a_token_opens_a_table_until_it_is_revoked(site):
    player = Player(site.url).sign_up()
    token, other, path = player.make_token(), player.make_token(), f"/ws/tables/{player.open_table()}/"
    async with (
        open_socket_by_token(site.url, path, token) as socket,
        open_socket_by_token(site.url, path, other) as kept,
    ):
        assert json.loads(await socket.recv())["you"] == 0
        own = (
            "SELECT min(t.id) FROM accounts_token t JOIN accounts_user u ON u.id = user_id WHERE username = ?"
        )
        [(number,)] = site.sql(own, player.name)
        player.post(f"/accounts/tokens/{number}/revoke/", form_at="/accounts/tokens/")
        await asyncio.wait_for(socket.wait_closed(), 60)
        assert socket.close_code == 4401
        await kept.send('{"type": "sync", "id": "a"}')
        while json.loads(await kept.recv())["type"] != "ok":
            pass

    for header in (f"Bearer {token}", "Bearer", "Bearer wrong"):
        with pytest.raises(websockets.InvalidStatus, match="403"):
            await player.open_socket(path, headers={"Authorization": header})
    proxys = {"Authorization": "Basic YTpi"}
    with pytest.raises(websockets.InvalidStatus, match="403"):
        await player.open_socket(path, headers=proxys, origin=None)
    async with player.open_socket(path, headers=proxys) as socket:
        assert json.loads(await socket.recv())["you"] == 0
