"""The sockets: a table's, and the one on which any page listens to topics."""

import asyncio
import logging
import time
from collections.abc import Set
from typing import Any
from urllib.parse import parse_qsl

import django.db
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games import registry
from games.live import answering, hub, identity, limits, lines
from games.live.audience import NO_SUCH_TABLE, Audience
from games.live.threads import readers
from games.pages import code_guesses
from games.protocol import frames, parsing
from games.refusals import Refusal

log = logging.getLogger(__name__)

OTHER_ACCOUNT = 4401
TOO_MUCH = 4429
TRY_AGAIN = 4503
HEARTBEAT_DIGITS = 3


class SignedInConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the hub listens once for all of this process's sockets."""

    identity: identity.Identity
    base_send: Any
    topic_names: Set[str] = frozenset()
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
                for topic in self.hub.topics:
                    if topic.is_wanted_by(self):
                        await topic.add(self)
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

    def parameter(self, name: str) -> str | None:
        return dict(parse_qsl(self.scope["query_string"].decode("latin-1"))).get(name)

    def _expects_another_account(self) -> bool:
        """A page says whom it was drawn for, since its browser may have changed account since."""
        return self.parameter("user") not in (None, str(self.identity.user_id))

    def _start_heartbeats(self) -> None:
        asked = self.parameter("heartbeat") or ""
        if asked.isdecimal() and len(asked) <= HEARTBEAT_DIGITS:
            self.line.heartbeat_seconds = max(int(asked), lines.SHORTEST_HEARTBEAT_SECONDS)

    async def joined(self) -> None:
        raise NotImplementedError

    def line_changed(self) -> None:
        """It has gone silent, or come back."""

    def left(self) -> None:
        if self.counted:
            self.hub.drop_socket(self)

    async def send_frame(self, frame: frames.Frame) -> None:
        if not self.dismissed:
            self.line.sent_at = time.monotonic()
            await self.base_send({"type": "websocket.send", "text": frames.encode(frame)})

    async def send_refusal(self, command_id: str | None, refusal: Refusal) -> None:
        with translation.override(self.identity.language):
            message = refusal.message
        await self.send_frame(frames.Error(command_id, refusal.code, message))

    async def dismiss(self, code: int) -> None:
        if not self.dismissed:
            self.dismissed = True
            await self.close(code)


class UpdatesConsumer(SignedInConsumer):
    """It takes no commands, and hears the topics that its address names."""

    async def joined(self) -> None:
        asked = self.scope["url_route"]["kwargs"].get("topic") or self.parameter("topics") or ""
        self.topic_names = set(asked.split(",")) - {""}
        if unknown := self.topic_names - {topic.name for topic in self.hub.topics}:
            refusal = Refusal("bad_message", _("There is no topic “%(name)s”."), name=min(unknown))
            await self.send_refusal(None, refusal)
        heard = (topic for topic in self.hub.topics if topic.is_wanted_by(self))
        self.line.ping_after(min((topic.ping_seconds for topic in heard), default=lines.PING_SECONDS))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.allowance.spend():
            await self.dismiss(TOO_MUCH)


class TableConsumer(SignedInConsumer):
    audience: Audience | None = None

    async def joined(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"].upper()
        peer, _port = self.scope.get("client") or ("", 0)
        if not await readers.run(code_guesses.may_try, code, peer, self.identity.user_id):
            await self.dismiss(TOO_MUCH)
            return
        try:
            self.audience = await self.hub.join_table(self, code)
        except Refusal as refusal:
            await self.dismiss(NO_SUCH_TABLE if refusal.code == "no_such_table" else TRY_AGAIN)
            return
        for frame in await readers.run(_arrival_frames, code, self.identity.user_id):
            await self.send_frame(frame)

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
        await self.send_refusal(command_id, error)
        await asyncio.sleep(0)  # A refusal awaits nothing else, so a flood of them would hold the loop.


def _arrival_frames(code: str, user_id: int) -> list[frames.Frame]:
    sources = (source for feature in registry.features() for source in feature.arrival_frames)
    return [frame for source in sources for frame in source(code, user_id)]
