from games.models.chat import ChatMessage, ChatReport
from games.models.event import Entrant, Event, Pairing
from games.models.hand import Hand, Outcome, Participant
from games.models.puzzle import PuzzleAttempt
from games.models.rating import Meeting, Rating, RatingChange
from games.models.review import Review
from games.models.sheet import Sheet, SheetTotal
from games.models.site import Pulse, Site
from games.models.standings import Rivalry, Standing
from games.models.table import Phase, Seat, Table

__all__ = [
    "ChatMessage",
    "ChatReport",
    "Entrant",
    "Event",
    "Hand",
    "Meeting",
    "Outcome",
    "Pairing",
    "Participant",
    "Phase",
    "Pulse",
    "PuzzleAttempt",
    "Rating",
    "RatingChange",
    "Review",
    "Rivalry",
    "Seat",
    "Sheet",
    "SheetTotal",
    "Site",
    "Standing",
    "Table",
]
