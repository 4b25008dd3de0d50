"""Who may open a hand. Every page and file that shows a hand's cards gets it here."""

import re

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import rules
from games.models import Hand
from games.refusals import Refusal


def open_hand(hand_id: str, viewer: User | AnonymousUser) -> Hand:
    """The finished hand, with its players."""
    hand_id = hand_id.strip().lower()
    hands = Hand.objects.with_players()
    hand = hands.filter(pk=hand_id).first() if re.fullmatch("[0-9a-f]{32}", hand_id) else None
    if hand is None:
        raise Refusal("no_such_hand", _("There is no hand at this address. Check that the link is whole."))
    if hand.finished_at is None:
        raise Refusal("hand_in_play", _("This hand is still in play. It opens when it ends."))
    is_admin = viewer.is_staff and viewer.has_perm("games.view_hand")
    if hand.private and not (hand.shared or hand.player_for(viewer.pk) or is_admin):
        raise Refusal("private", _("This hand is from a private table. Ask one of its players to share it."))
    if hand.voided and not _replays(hand):
        raise Refusal("no_such_hand", _("This hand was voided because its record was damaged. Nobody paid."))
    return hand


def _replays(hand: Hand) -> bool:
    try:
        hand.replay()
    except (rules.BadRecord, rules.IllegalAction):
        return False
    return True
