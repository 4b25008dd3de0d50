from games.models.chat import ChatMessage, ChatReport
from games.models.daily import DailyDeal, DailyTry, ReplacedSeed
from games.models.event import Entrant, Event, Pairing
from games.models.friends import Block, Follow, FriendInvitation, HiddenPresence, Presence
from games.models.hand import Hand, Outcome, Participant
from games.models.puzzle import PuzzleAttempt
from games.models.rating import Meeting, Rating, RatingChange
from games.models.review import Review
from games.models.sheet import Sheet, SheetTotal
from games.models.site import Pulse, Site, Tally
from games.models.standings import Rivalry, Standing
from games.models.table import Phase, Seat, Table
from games.models.unread_result import UnreadResult

__all__ = [
    "Block",
    "ChatMessage",
    "ChatReport",
    "DailyDeal",
    "DailyTry",
    "Entrant",
    "Event",
    "Follow",
    "FriendInvitation",
    "Hand",
    "HiddenPresence",
    "Meeting",
    "Outcome",
    "Pairing",
    "Participant",
    "Phase",
    "Presence",
    "Pulse",
    "PuzzleAttempt",
    "Rating",
    "RatingChange",
    "ReplacedSeed",
    "Review",
    "Rivalry",
    "Seat",
    "Sheet",
    "SheetTotal",
    "Site",
    "Standing",
    "Table",
    "Tally",
    "UnreadResult",
]
