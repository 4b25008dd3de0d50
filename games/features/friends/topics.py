"""Telling players, on any page, of their invitations, their new followers, and which friends are online."""

import time
from collections.abc import Mapping, Set

from games.features.friends import invitations, new_followers, online_status
from games.live.threads import bookkeeper, readers
from games.live.topics import Listener, Topic
from games.protocol.frames import Followers, Invitations, Online

LINGER_SECONDS = 10  # Going from page to page is not going offline, and so writes nothing.


class FriendsTopic(Topic):
    """It tells of invitations, and listening to it counts as being online."""

    name = "friends"
    ping_seconds = 10

    def __init__(self, server: str) -> None:
        super().__init__(server)
        self._left_at: dict[int, float] = {}
        self._has_rows = False

    async def read(self, user_ids: Set[int]) -> Mapping[int, Invitations]:
        waiting = await readers.run(invitations.by_recipient)
        return {user_id: Invitations(waiting.get(user_id, [])) for user_id in user_ids}

    def remove(self, listener: Listener) -> None:
        super().remove(listener)
        if not listener.line.silent:
            self._left_at[listener.identity.user_id] = time.time()

    async def look(self) -> None:
        await super().look()
        await self.record_presence()

    async def record_presence(self) -> None:
        since = time.time() - LINGER_SECONDS
        self._left_at = {user_id: at for user_id, at in self._left_at.items() if at > since}
        here = {listener.identity.user_id for listener in self.told if not listener.line.silent}
        here |= self._left_at.keys()
        if here or self._has_rows:
            self._has_rows = True
            await bookkeeper.run(online_status.record, self.server, here)
            self._has_rows = bool(here)


class OnlineFriendsTopic(Topic):
    """A socket that listens to `FriendsTopic` adds it with `online=1`."""

    def is_wanted_by(self, listener: Listener) -> bool:
        return FriendsTopic.name in listener.topic_names and listener.parameter("online") == "1"

    async def read(self, user_ids: Set[int]) -> Mapping[int, Online]:
        names = await readers.run(online_status.online_friends, user_ids)
        return {user_id: Online(names.get(user_id, [])) for user_id in user_ids}


class FollowersTopic(Topic):
    name = "followers"

    async def read(self, user_ids: Set[int]) -> Mapping[int, Followers]:
        found = await readers.run(new_followers.by_player, user_ids)
        return {user_id: found.get(user_id, Followers(0, None)) for user_id in user_ids}
