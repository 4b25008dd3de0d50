"""The sockets that one web process has open on one table."""

import asyncio
import time
from collections.abc import Callable, Set
from contextlib import suppress
from typing import ParamSpec, Protocol

from games.live import lines, timing
from games.live.identity import Identity
from games.live.threads import readers, writers
from games.models import club_members
from games.plumbing import database
from games.protocol.pushes import Snapshot
from games.refusals import Refusal
from games.store import seats, table_queries, writer

P = ParamSpec("P")
NO_SUCH_TABLE = 4404
RETRY_SECONDS = 0.1
# In the ordinary way a line is found silent before it has been quiet for this long.
DOUBT_SECONDS = lines.DEAL_PING_SECONDS + (lines.SILENT_LOOKS + 1) * lines.LOOK_SECONDS


class Viewer(lines.Watched, Protocol):
    identity: Identity

    async def dismiss(self, code: int) -> None: ...


class Audience:
    def __init__(self, code: str, server: str) -> None:
        self.code = code
        self.server = server
        self.viewers: list[Viewer] = []
        self.snapshot: Snapshot | None = None
        self.subscribed = False
        # By user: when one socket closed and another, maybe silent, stayed.
        self._left_at: dict[int, float] = {}
        self._former_members: set[int] = set()  # of the table's club, as last checked
        self._found_right: int | None = None  # the version whose record of presence has been checked
        self._reporting = asyncio.Lock()  # Reports must reach the database in the order that they were made.
        self._writing = asyncio.Lock()
        self._retrying = asyncio.Lock()

    @property
    def version(self) -> int:
        return self.snapshot.version if self.snapshot else -1

    async def show(self, snapshot: Snapshot) -> bool:
        """Sends each viewer their own state, if this is news."""
        if snapshot.version <= self.version:
            return False
        is_same_hand, self.snapshot = _hand_id(snapshot) == _hand_id(self.snapshot), snapshot
        for viewer in tuple(self.viewers):
            must_go = self._must_go(viewer)
            if is_same_hand or not must_go:  # A former member still gets the bill of their last hand.
                await self.show_to(viewer)
            if must_go:
                await viewer.dismiss(NO_SUCH_TABLE)
        return True

    async def show_to(self, viewer: Viewer) -> None:
        if self.snapshot:
            user_id = viewer.identity.user_id
            viewer.line.ping_after(self.ping_seconds(user_id))
            await viewer.send_frame(self.snapshot.state_for(user_id, time.time()))

    async def refresh(self) -> bool:
        return await self.show(await writers.run(table_queries.snapshot, self.code))

    def has_player_on_turn(self) -> bool:
        if not (self.snapshot and self.snapshot.hand):
            return False
        own, turn = self.snapshot.own, self.snapshot.hand.turn
        return any(user_id in own and own[user_id].seat == turn for user_id in self._connected())

    def has_token_of(self, user_id: int) -> bool:
        return any(v.identity.user_id == user_id and v.identity.token_id is not None for v in self.viewers)

    def empties_hand(self, user_id: int, cards: str) -> bool:
        own = self.snapshot and self.snapshot.own.get(user_id)
        return bool(own and own.hand and len(own.hand.cards.split()) == len(cards.split()))

    async def read_ahead(self) -> None:
        """After another process's change, so that the next move can go in a batch and needs no lock."""
        with suppress(Refusal):
            await writers.run(table_queries.current, self.code)

    async def write(self, change: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """A table that is held is waited for here, by one command at a time, not on the shared threads."""

        async def attempt() -> None:
            # Four who get ready together would take every thread, to wait for each other's lock.
            async with self._writing:
                await writers.run(change, *args, **kwargs)

        give_up_at = time.monotonic() + database.LOCK_SECONDS
        with suppress(writer.Busy):
            return await attempt()
        timing.unanswered.drop(asyncio.current_task())  # It must not hold back the other tables' clock.
        async with self._retrying:
            while time.monotonic() < give_up_at:
                with suppress(writer.Busy):
                    return await attempt()
                await asyncio.sleep(RETRY_SECONDS)
        raise writer.Busy

    async def admit(self, viewer: Viewer) -> None:
        """Records the viewer as present before they get their first state, which is read afresh."""
        async with self._reporting:
            user_id = viewer.identity.user_id
            connected = self._connected() | {user_id}
            await self.show(await writers.run(self._arrive, connected, self._gone_since(connected), user_id))
            if self._must_go(viewer):  # They were let in without a seat, so they have joined the club again.
                self._former_members.remove(user_id)
            self.viewers.append(viewer)
            self._found_right = None
            await self.show_to(viewer)

    async def recheck_members(self, user_ids: Set[int]) -> None:
        """One of these who is no longer in the club is dismissed as soon as they have no seat."""
        if self.snapshot is None or self.snapshot.club is None:
            return
        if not (here := {viewer.identity.user_id for viewer in self.viewers} & user_ids):
            return
        members = await readers.run(club_members.among, self.snapshot.club, here)
        self._former_members = (self._former_members | here) - members
        for viewer in tuple(self.viewers):
            if viewer.identity.user_id in here and self._must_go(viewer):
                await viewer.dismiss(NO_SUCH_TABLE)

    def _must_go(self, viewer: Viewer) -> bool:
        user_id = viewer.identity.user_id
        return user_id in self._former_members and not (self.snapshot and user_id in self.snapshot.own)

    def misreported(self) -> bool:
        """Whether a player is here but on record as offline, or the reverse."""
        if self.snapshot is None or self._found_right == self.version:
            return False
        connected = self._connected()
        wrong = any(
            not server if user_id in connected else server == self.server
            for user_id, server in self.snapshot.servers.items()
        )
        self._found_right = None if wrong else self.version
        return wrong

    def remove(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        user_id = viewer.identity.user_id
        if all(other.identity.user_id != user_id for other in self.viewers):
            self._left_at.pop(user_id, None)
        elif not viewer.line.silent:
            self._left_at[user_id] = time.time()
        self._found_right = None

    def note_line_change(self) -> None:
        self._found_right = None

    def ping_seconds(self, user_id: int) -> float:
        snapshot = self.snapshot
        if snapshot is None or user_id not in snapshot.servers:
            return lines.PING_SECONDS
        seat = snapshot.seats[own.seat] if (own := snapshot.own.get(user_id)) else None
        awaits_deal = seat and (seat.ready or (snapshot.table.event and snapshot.table.phase != "playing"))
        return lines.DEAL_PING_SECONDS if awaits_deal else lines.PLAYER_PING_SECONDS

    async def check_lines(self) -> None:
        """Before a command that may deal, so that the table knows who is there.

        Its sender may just have come back. After a stall of this process, the others have yet to be asked.
        """
        while any(map(self._is_in_doubt, self.viewers)):
            await asyncio.sleep(RETRY_SECONDS)
        self._found_right = None
        if self.misreported():
            await self.correct_presence()

    def _is_in_doubt(self, viewer: Viewer) -> bool:
        quiet = viewer.line.quiet_seconds(time.monotonic())
        return (
            quiet > DOUBT_SECONDS
            and not viewer.line.silent
            and self.ping_seconds(viewer.identity.user_id) == lines.DEAL_PING_SECONDS
        )

    async def correct_presence(self) -> None:
        async with self._reporting:
            if self.misreported():
                connected = self._connected()
                await self.show(await writers.run(self._report, connected, self._gone_since(connected)))

    def _gone_since(self, connected: set[int]) -> float | None:
        """When those who are about to be reported offline were last heard, if their lines went silent."""
        servers = self.snapshot.servers if self.snapshot else {}
        heard: dict[int, float] = {}
        for viewer in self.viewers:
            user_id = viewer.identity.user_id
            if user_id not in connected and servers.get(user_id) == self.server:
                heard[user_id] = max(
                    viewer.line.last_heard(), heard.get(user_id, self._left_at.get(user_id, 0))
                )
        return min(heard.values(), default=None)

    def _arrive(self, connected: set[int], gone_since: float | None, user_id: int) -> Snapshot:
        snapshot = self._report(connected, gone_since, user_id)
        if snapshot.reserved_for not in (None, user_id) or _is_outsider(snapshot, user_id):
            raise Refusal("no_such_table")
        if (solo := snapshot.table.daily or snapshot.table.ladder) and solo.parked:
            seats.return_to_parked(self.code, user_id, self.server)
            return table_queries.snapshot(self.code)
        return snapshot

    def _report(self, connected: set[int], gone_since: float | None, arrived: int | None = None) -> Snapshot:
        with suppress(writer.Busy):  # The poll finds it misreported, and tries again.
            if snapshot := seats.report_presence(self.code, self.server, connected, arrived, gone_since):
                return snapshot
        return table_queries.snapshot(self.code)

    def _connected(self) -> set[int]:
        return {viewer.identity.user_id for viewer in self.viewers if not viewer.line.silent}


def _hand_id(snapshot: Snapshot | None) -> str | None:
    return snapshot.hand.id if snapshot and snapshot.hand else None


def _is_outsider(snapshot: Snapshot, user_id: int) -> bool:
    """One who is no longer in the table's club may still finish their hand."""
    return snapshot.club is not None and not (
        user_id in snapshot.own or club_members.includes(snapshot.club, user_id)
    )
