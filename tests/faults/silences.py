"""The fault of a line that goes silent without closing, just after its player got ready."""

import asyncio
import time

NOTICED_SECONDS = 6  # Nobody whose line has been silent for longer may be dealt in.


async def silence(phone, seconds, random):
    """The others get ready only once the site should have noticed. Returns from when until when it lasted."""
    table, line = phone.table, phone.line
    earlier = table.hold_deals(but_for=phone)

    def is_ready():
        state = line.state
        if state["table"]["phase"] != "waiting" or state["table"]["commitment"] in earlier:
            return False
        return line.socket and state["you"] is not None and state["seats"][state["you"]]["ready"]

    try:
        await asyncio.wait_for(line.until(is_ready), 180)
        for relay in phone.relays:
            relay.go_silent()
        began = time.time()
        await asyncio.sleep(NOTICED_SECONDS)
    finally:
        table.allow_deals()
    await asyncio.sleep(seconds - NOTICED_SECONDS)
    ended, same_network = time.time(), random.random() < 0.5
    for relay in phone.relays:
        relay.come_back(same_network=same_network)
    return began, ended
