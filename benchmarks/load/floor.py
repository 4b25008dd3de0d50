"""The floor: bare Daphne and Channels sending a state to a group of four sockets, with no database."""

import json
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})


class Relay(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.table, size = self.scope["path"].strip("/").split("/")
        self.padding = "x" * int(size)
        await self.channel_layer.group_add(self.table, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        text = json.dumps({"step": json.loads(text_data or "")["step"] + 1, "state": self.padding})
        await self.channel_layer.group_send(self.table, {"type": "state", "text": text})

    async def state(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


application = Relay.as_asgi()
