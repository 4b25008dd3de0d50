"""Friends over real sockets."""

import asyncio
import json

from harness.client import seat_players


def chat_of(player):
    frames = map(json.loads, player.frames)
    return [message["text"] for frame in frames if frame["type"] == "chat" for message in frame["messages"]]


async def test_a_blocked_players_chat_never_reaches_the_blocker_and_nobody_else_notices(site):
    code, (an, binh) = await seat_players(site.url, 2)
    await asyncio.to_thread(an.post, "/friends/block/", form_at="/friends/", name=binh.name)
    for player, text in ((binh, "xấu"), (binh, "😆"), (an, "chào")):
        await player.do("chat", text=text)
    for player in (an, binh):
        await player.wait(lambda player=player: "chào" in chat_of(player))
    assert (chat_of(an), chat_of(binh)) == (["chào"], ["xấu", "😆", "chào"])

    await an.close()
    an.frames.clear()
    await an.connect(code)
    assert await an.wait(lambda: chat_of(an)) == ["chào"]
    await asyncio.gather(an.close(), binh.close())
