import asyncio

from harness.client import PASSWORD, Player
from harness.server import wait_for


async def test_a_real_server_renews_the_session_behind_an_open_socket(site):
    player = Player(site.url).sign_up()
    key = next(cookie.value for cookie in player.cookies if cookie.name == "sessionid")
    async with player.open_socket("/ws/lobby/") as socket:
        await socket.recv()
        site.sql(
            "UPDATE django_session SET expire_date = datetime('now', '+1 hour') WHERE session_key = ?", key
        )
        # Saving the user brings the sockets' half-minute check forward. The page itself renews nothing today.
        player.post("/accounts/email/", email="", password=PASSWORD)
        renewed = (
            "SELECT 1 FROM django_session WHERE session_key = ? AND expire_date > date('now', '+364 days')"
        )
        await asyncio.to_thread(wait_for, lambda: site.sql(renewed, key))
