from games.models.chat import ChatMessage, ChatReport
from games.models.hand import Hand, Player
from games.models.site import Pulse, Site
from games.models.table import Phase, Seat, Table

__all__ = ["ChatMessage", "ChatReport", "Hand", "Phase", "Player", "Pulse", "Seat", "Site", "Table"]
