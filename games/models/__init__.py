"""The rows that every feature builds on. A feature's own are in its folder."""

from games.models.hand import Hand, Outcome, Participant
from games.models.sheet import Sheet, SheetTotal
from games.models.site import Pulse, Site, Tally
from games.models.table import Phase, Seat, Table

__all__ = [
    "Hand",
    "Outcome",
    "Participant",
    "Phase",
    "Pulse",
    "Seat",
    "Sheet",
    "SheetTotal",
    "Site",
    "Table",
    "Tally",
]
