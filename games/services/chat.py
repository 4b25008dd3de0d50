"""Saying something at a table, and reporting what another said."""

import unicodedata
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import ChatMessage, ChatReport, Seat
from games.services import database, push
from games.services.errors import Refusal

PHRASES = ("hello", "good_luck", "well_played", "hurry", "ouch", "thanks", "one_more", "bye")
BURST, BURST_SECONDS = 5, 10
RECENT = 20
_ANY_MESSAGE = "SELECT 1 FROM games_chatmessage JOIN games_table t ON t.id = table_id WHERE code = %s LIMIT 1"
_JOINER = "\u200d"  # holds emoji together


def _clean(text: str) -> str:
    """One line, without the control characters that could disguise or reorder it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip()


def say(code: str, user_id: int, text: str = "", phrase: str = "") -> None:
    text = "" if phrase else _clean(text)
    if not phrase and not 0 < len(text) <= ChatMessage.MAX_LENGTH:
        raise Refusal(
            "bad_message", _("A message has 1 to %(most)s characters."), most=ChatMessage.MAX_LENGTH
        )
    with database.writing():
        seat = (
            Seat.objects.select_related("user").filter(table__code=code, user_id=user_id, left=False).first()
        )
        if seat is None or seat.user is None:
            raise Refusal("not_seated")
        if seat.user.is_muted:
            raise Refusal("muted")
        lately = timezone.now() - timedelta(seconds=BURST_SECONDS)
        said = ChatMessage.objects.filter(table_id=seat.table_id, user_id=user_id, created_at__gt=lately)
        if settings.RATE_LIMITS and said.count() >= BURST:
            raise Refusal("rate_limited")
        message = ChatMessage.objects.create(
            table_id=seat.table_id, user=seat.user, seat=seat.number, text=text, phrase=phrase
        )
        frame = {"type": "chat", "code": code, "messages": [_shown(message)]}
        transaction.on_commit(lambda: push.to_table(code, frame), robust=True)


def recent(code: str) -> list[dict[str, Any]]:
    if not database.run(_ANY_MESSAGE, [code]):  # Every socket asks, and most tables are silent.
        return []
    latest = ChatMessage.objects.filter(table__code=code).select_related("user").order_by("-pk")[:RECENT]
    return [_shown(message) for message in reversed(latest)]


def _shown(message: ChatMessage) -> dict[str, Any]:
    return {
        "id": message.pk,
        "seat": message.seat,
        "name": message.user.name,
        "text": message.text,
        "phrase": message.phrase,
        "at": message.created_at.timestamp(),
    }


def report(code: str, user_id: int, message_id: int) -> None:
    if not ChatMessage.objects.filter(pk=message_id, table__code=code).exclude(user_id=user_id).exists():
        raise Refusal("bad_message", _("No other player wrote that message at this table."))
    ChatReport.objects.get_or_create(message_id=message_id, reporter_id=user_id)
