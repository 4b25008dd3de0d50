from games.models.chat import ChatMessage, ChatReport
from games.models.daily import DailyDeal, DailyTry
from games.models.event import Entrant, Event, Pairing
from games.models.hand import Hand, Outcome, Participant
from games.models.puzzle import PuzzleAttempt
from games.models.review import Review
from games.models.sheet import Sheet, SheetTotal
from games.models.site import Pulse, Site
from games.models.standings import Rivalry, Standing
from games.models.table import Phase, Seat, Table

__all__ = [
    "ChatMessage",
    "ChatReport",
    "DailyDeal",
    "DailyTry",
    "Entrant",
    "Event",
    "Hand",
    "Outcome",
    "Pairing",
    "Participant",
    "Phase",
    "Pulse",
    "PuzzleAttempt",
    "Review",
    "Rivalry",
    "Seat",
    "Sheet",
    "SheetTotal",
    "Site",
    "Standing",
    "Table",
]
