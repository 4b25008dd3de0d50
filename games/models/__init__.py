from games.models.chat import ChatMessage, ChatReport
from games.models.hand import Hand, Outcome, Player
from games.models.site import Pulse, Site
from games.models.standings import Rivalry, Standing
from games.models.table import Phase, Seat, Table

__all__ = [
    "ChatMessage",
    "ChatReport",
    "Hand",
    "Outcome",
    "Phase",
    "Player",
    "Pulse",
    "Rivalry",
    "Seat",
    "Site",
    "Standing",
    "Table",
]
