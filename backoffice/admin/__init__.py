"""The lists, and the page of each thing in them. All are read-only."""

from backoffice.admin import chat_reports, daily, events, hands, players, postings, staff_actions, tables
from backoffice.site import office

__all__ = [
    "chat_reports",
    "daily",
    "events",
    "hands",
    "office",
    "players",
    "postings",
    "staff_actions",
    "tables",
]
