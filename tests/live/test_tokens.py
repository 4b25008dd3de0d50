"""A seat that a token may be playing is not rated."""

import json

import pytest

from harness.client import deal, open_socket_by_token, seat_players


@pytest.mark.parametrize("attached", ["before the deal", "after it"])
async def test_a_token_never_plays_a_rated_hand(site, attached):
    code, (an, binh) = await seat_players(site.url, 2, instant_wins="")
    program = open_socket_by_token(site.url, f"/ws/tables/{code}/", an.make_token())
    site.set_deal(
        code, ["3S 4C 5D 6H 7S 9C 9D 10H JS QH KC AD 2H", "3H 4H 5H 6D 7D 8C 8D 10S 10C QS KS AS 2D"]
    )
    rated = attached == "after it"
    if rated:
        await deal([an, binh])
    async with program as socket:
        await socket.recv()
        if not rated:
            await deal([an, binh])
        assert an.state["hand"]["rated"] == rated
        at = {"hand": an.state["hand"]["id"], "step": 0}
        for command in ({"type": "position"}, {"type": "play", "cards": "3S"}):
            await socket.send(json.dumps({"id": "a", **at, **command}))
            while (reply := json.loads(await socket.recv())).get("id") != "a":
                pass
            assert reply["type"] == ("error" if rated else "ok")
