"""Telling players, on any page, of their invitations and of which friends are online."""

import time

from games.features.friends import invitations, presence
from games.live.audience import Viewer
from games.live.threads import readers
from games.protocol.frames import Invitations, Online

LOOK_SECONDS = 1
LINGER_SECONDS = 10  # Going from page to page is not going offline, and so writes nothing.


class FriendUpdates:
    """It polls, with a few queries for all of this process's sockets, so nothing is lost with Redis."""

    def __init__(self, server: str) -> None:
        self.server = server
        self._invitations: dict[Viewer, Invitations | None] = {}  # what each was last told
        self._online: dict[Viewer, Online | None] = {}
        self._left_at: dict[int, float] = {}
        self._has_rows = False

    def add(self, viewer: Viewer, *, wants_online: bool) -> None:
        self._invitations[viewer] = None
        if wants_online:
            self._online[viewer] = None

    def remove(self, viewer: Viewer) -> None:
        if viewer in self._invitations:
            del self._invitations[viewer]
            self._online.pop(viewer, None)
            if not viewer.line.silent:
                self._left_at[viewer.identity.user_id] = time.time()

    async def record_presence(self) -> None:
        since = time.time() - LINGER_SECONDS
        self._left_at = {user_id: at for user_id, at in self._left_at.items() if at > since}
        here = {viewer.identity.user_id for viewer in self._invitations if not viewer.line.silent}
        here |= self._left_at.keys()
        if here or self._has_rows:
            self._has_rows = True
            await readers.run(presence.record, self.server, here)
            self._has_rows = bool(here)

    async def tell(self) -> None:
        if viewers := tuple(self._invitations):
            waiting = await readers.run(invitations.by_recipient)
            for viewer in viewers:
                invited = Invitations(waiting.get(viewer.identity.user_id, []))
                if self._invitations.get(viewer, invited) != invited:
                    self._invitations[viewer] = invited
                    await viewer.send_frame(invited)
        if viewers := tuple(self._online):
            names = await readers.run(presence.online_friends, {v.identity.user_id for v in viewers})
            for viewer in viewers:
                online = Online(names.get(viewer.identity.user_id, []))
                if self._online.get(viewer, online) != online:
                    self._online[viewer] = online
                    await viewer.send_frame(online)
