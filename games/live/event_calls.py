"""Telling entrants, wherever they are on the site, that their round has begun."""

from games.features.events import calls
from games.live.audience import Viewer
from games.live.threads import readers
from games.protocol.frames import Call

LOOK_SECONDS = 0.5


class EventCalls:
    """A crowd that asked by HTTP would slow down the seating that it waits for."""

    def __init__(self) -> None:
        self.told: dict[Viewer, Call | None] = {}

    async def call(self) -> None:
        if not self.told:
            return
        current = await readers.run(calls.current)
        for viewer in tuple(self.told):
            call = Call(current.get(viewer.identity.user_id))
            if self.told.get(viewer, call) != call:
                self.told[viewer] = call
                await viewer.send_frame(call)
