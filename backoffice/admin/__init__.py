"""The lists, and the page of each thing in them. All are read-only."""

from backoffice.admin import chat_reports, deeds, hands, players, postings, tables
from backoffice.site import office

__all__ = ["chat_reports", "deeds", "hands", "office", "players", "postings", "tables"]
