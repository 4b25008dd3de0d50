from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import re_path

from games.live.consumers import CallConsumer, FriendsConsumer, LobbyConsumer, TableConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


_sockets: dict[str, Any] = {
    r"^ws/lobby/$": LobbyConsumer.as_asgi(),
    r"^ws/calls/$": CallConsumer.as_asgi(),
    r"^ws/friends/$": FriendsConsumer.as_asgi(),
    r"^ws/tables/(?P<code>[A-Za-z0-9]{1,32})/$": TableConsumer.as_asgi(),
    r"": NoSuchSocket.as_asgi(),
}
urlpatterns = [re_path(pattern, consumer) for pattern, consumer in _sockets.items()]
