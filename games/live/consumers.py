"""The sockets: for a table, for the lobby, for an event's calls, and for friends."""

import asyncio
import logging
import time
from typing import Any
from urllib.parse import parse_qs

import django.db
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation

from games.features.chat import messages
from games.live import answering, hub, identity, limits, lines
from games.live.audience import Audience
from games.live.threads import readers
from games.protocol import frames, parsing
from games.refusals import Refusal

log = logging.getLogger(__name__)

OTHER_ACCOUNT = 4401
NO_SUCH_TABLE = 4404
TOO_MUCH = 4429
TRY_AGAIN = 4503
HEARTBEAT_DIGITS = 3


class SignedInConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the hub listens once for all of this process's sockets."""

    identity: identity.Identity
    base_send: Any
    counted = False
    dismissed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes a task for each message, and hops to a thread to close old connections."""
        self.scope, self.base_send = scope, send
        self.hub = hub.current()
        self.allowance = limits.Allowance()
        self.line = lines.Line(scope.get("transport"))
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:  # also when Daphne cancels this task
            self.left()

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        try:
            found = (
                await readers.run(identity.identify, headers) if identity.has_credentials(headers) else None
            )
            if found is None:
                await self._turn_away(headers)
                return
            self.identity = found
            await self.accept()
            self.counted = True
            if self.hub.add_socket(self) > limits.SOCKETS_A_USER and settings.RATE_LIMITS:
                await self.dismiss(TOO_MUCH)
            elif self._expects_another_account():
                await self.dismiss(OTHER_ACCOUNT)
            else:
                self._start_heartbeats()
                await self.joined()
                if announced := self.parameter("announced"):
                    self.hub.announcements.told[self] = announced[0]
        except django.db.Error as error:
            log.warning("A socket was turned away: %s", type(error).__name__)
            if not self.counted:
                await self.accept()  # A refused handshake would read as "signed out".
            await self.dismiss(TRY_AGAIN)

    async def _turn_away(self, headers: dict[str, str]) -> None:
        peer, _port = self.scope.get("client") or ("", 0)
        if "authorization" in headers and await readers.run(identity.count_refusal, headers, peer):
            await self.accept()  # Daphne can refuse a handshake only with 403.
            await self.dismiss(TOO_MUCH)
        else:
            await self.close()

    def parameter(self, name: str) -> list[str] | None:
        return parse_qs(self.scope["query_string"].decode("latin-1")).get(name)

    def _expects_another_account(self) -> bool:
        """A page says whom it was drawn for, since its browser may have changed account since."""
        expected = self.parameter("user")
        return expected is not None and expected != [str(self.identity.user_id)]

    def _start_heartbeats(self) -> None:
        [asked, *_] = self.parameter("heartbeat") or [""]
        if asked.isdecimal() and len(asked) <= HEARTBEAT_DIGITS:
            self.line.heartbeat_seconds = max(int(asked), lines.SHORTEST_HEARTBEAT_SECONDS)

    async def joined(self) -> None:
        raise NotImplementedError

    def ping_seconds(self) -> float:
        return lines.PING_SECONDS

    def line_changed(self) -> None:
        """It has gone silent, or come back."""

    def left(self) -> None:
        if self.counted:
            self.hub.drop_socket(self)

    async def send_frame(self, frame: frames.Frame) -> None:
        if not self.dismissed:
            self.line.sent_at = time.monotonic()
            await self.base_send({"type": "websocket.send", "text": frames.encode(frame)})

    async def dismiss(self, code: int) -> None:
        if not self.dismissed:
            self.dismissed = True
            await self.close(code)


class ListeningConsumer(SignedInConsumer):
    """It takes no commands."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.allowance.spend():
            await self.dismiss(TOO_MUCH)


class LobbyConsumer(ListeningConsumer):
    async def joined(self) -> None:
        await self.hub.join_lobby(self)


class CallConsumer(ListeningConsumer):
    async def joined(self) -> None:
        self.hub.event_calls.told[self] = None


class FriendsConsumer(ListeningConsumer):
    async def joined(self) -> None:
        self.hub.friend_updates.add(self, wants_online=self.parameter("online") == ["1"])

    def ping_seconds(self) -> float:
        return lines.FRIEND_PING_SECONDS


class TableConsumer(SignedInConsumer):
    audience: Audience | None = None

    async def joined(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"].upper()
        try:
            self.audience = await self.hub.join_table(self, code)
        except Refusal as refusal:
            await self.dismiss(NO_SUCH_TABLE if refusal.code == "no_such_table" else TRY_AGAIN)
            return
        for frame in await readers.run(messages.on_arrival, code, self.identity.user_id):
            await self.send_frame(frame)

    def ping_seconds(self) -> float:
        return self.audience.ping_seconds(self.identity.user_id) if self.audience else lines.PING_SECONDS

    def line_changed(self) -> None:
        if self.audience:
            self.hub.report_line(self.audience)

    def left(self) -> None:
        super().left()
        if self.audience:
            self.hub.leave_table(self, self.audience)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.dismissed or self.audience is None:
            return
        allowed = not settings.RATE_LIMITS or self.allowance.spend()
        command_id = None
        try:
            command_id, frame = parsing.read_frame(text_data)
            if not allowed:
                raise Refusal("rate_limited")
            reply = await answering.answer(parsing.read_command(frame), self, self.audience)
        except Exception as error:
            await self._refuse(command_id, error)
        else:
            await self.send_frame(reply)
        if self.allowance.flooded:
            await self.dismiss(TOO_MUCH)

    async def _refuse(self, command_id: str | None, error: Exception) -> None:
        if not isinstance(error, Refusal):
            expected = isinstance(error, django.db.OperationalError | django.db.InterfaceError)
            log.error("A command failed: %s", type(error).__name__, exc_info=None if expected else error)
            error = Refusal("unavailable")
        with translation.override(self.identity.language):
            message = error.message
        await self.send_frame(frames.Error(command_id, error.code, message))
        await asyncio.sleep(0)  # A refusal awaits nothing else, so a flood of them would hold the loop.
