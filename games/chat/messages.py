"""Saying something at a table, and reporting what another said."""

import re
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import ChatMessage, ChatReport, Seat
from games.play.table import MOST_SEATS
from games.plumbing import database
from games.protocol.frames import Message, Messages
from games.refusals import Refusal
from games.store import pushing

BURST, BURST_SECONDS = 5, 10
RECENT = 20
_CONTROLS = ("Cc", "Cf", "Cs")
_ANY_MESSAGE = "SELECT 1 FROM games_chatmessage JOIN games_table t ON t.id = table_id WHERE code = %s LIMIT 1"
# Invisible, yet part of what a keyboard types: the tags of a flag such as England's, and the joiners
# inside emoji and some scripts' words.
_TYPED = re.compile("(\U0001f3f4[\U000e0061-\U000e007a]{2,6}\U000e007f|[\u200c\u200d])")


def _clean(text: str) -> str:
    """One line, without the control characters that could disguise or reorder it."""
    parts = _TYPED.split(" ".join(text.split()))
    parts[::2] = ["".join(c for c in part if unicodedata.category(c) not in _CONTROLS) for part in parts[::2]]
    return unicodedata.normalize("NFC", "".join(parts)).strip(" \u200c\u200d")


def say(code: str, user_id: int, text: str = "", phrase: str = "") -> None:
    text = "" if phrase else _clean(text)
    if not phrase and not 0 < len(text) <= ChatMessage.MAX_LENGTH:
        raise Refusal(
            "bad_message", _("A message has 1 to %(most)s characters."), most=ChatMessage.MAX_LENGTH
        )
    with database.writing():
        seats = Seat.objects.held_by(user_id).select_related("user").filter(table__code=code)
        seat = seats.filter(Q(claim=False) | Q(table__private=True, number__gte=MOST_SEATS)).first()
        if seat is None or seat.user is None:
            raise Refusal("not_seated")
        if seat.user.is_muted:
            raise Refusal("muted")
        lately = timezone.now() - timedelta(seconds=BURST_SECONDS)
        said = ChatMessage.objects.filter(table_id=seat.table_id, user_id=user_id, created_at__gt=lately)
        if settings.RATE_LIMITS and said.count() >= BURST:
            raise Refusal("rate_limited")
        message = ChatMessage.objects.create(
            table_id=seat.table_id,
            user=seat.user,
            seat=None if seat.in_line else seat.number,
            text=text,
            phrase=phrase,
        )
        pushing.after_commit(code, Messages([_shown(message)]))


def recent(code: str) -> list[Message]:
    if not database.run(_ANY_MESSAGE, [code]):  # Every socket asks, and most tables are silent.
        return []
    latest = ChatMessage.objects.filter(table__code=code).select_related("user").order_by("-pk")[:RECENT]
    return [_shown(message) for message in reversed(latest)]


def _shown(row: ChatMessage) -> Message:
    return Message(row.pk, row.seat, row.user.name, row.text, row.phrase, row.created_at.timestamp())


def report(code: str, user_id: int, message_id: int) -> None:
    if not ChatMessage.objects.filter(pk=message_id, table__code=code).exclude(user_id=user_id).exists():
        raise Refusal("bad_message", _("No other player wrote that message at this table."))
    ChatReport.objects.get_or_create(message_id=message_id, reporter_id=user_id)
