"""Who may open a hand. Every page and file that shows a hand's cards gets it here."""

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.features.daily import days
from games.models import Hand, SheetTotal
from games.models.hand import tidy_id
from games.pages import hand_access
from games.refusals import Refusal


def open_hand(hand_id: str, viewer: User | AnonymousUser) -> Hand:
    """The finished hand, with its players."""
    hand = Hand.objects.with_players().filter(pk=tidy_id(hand_id)).first()
    if hand is None:
        raise Refusal("no_such_hand", _("There is no hand at this address. Check that the link is whole."))
    if hand.finished_at is None:
        raise Refusal("hand_in_play", _("This hand is still in play. It opens when it ends."))
    if is_withheld(hand, viewer):
        raise Refusal(
            "sealed",
            _("This hand is from today's daily deal. It opens when you finish all five, or at midnight."),
        )
    is_admin = hand_access.is_admin(viewer)
    if hand.private and not (hand.shared or is_admin or was_there(hand, viewer)):
        raise Refusal("private", _("This hand is from a private table. Ask one of its players to share it."))
    if hand.voided and not hand_access.replays(hand):
        raise Refusal("no_such_hand", _("This hand was voided because its record was damaged. Nobody paid."))
    return hand


def is_withheld(hand: Hand, viewer: User | AnonymousUser) -> bool:
    """A day's cards are for those who have finished its deals, until it ends. Staff are no exception."""
    if hand.day and hand.day < timezone.localdate() and hand.sealed:  # Midnight has only just passed.
        days.show_known()
        del hand.sealed
    return hand.sealed and not hand_access.finished_tries(viewer).filter(deal=hand.day).exists()


def was_there(hand: Hand, viewer: User | AnonymousUser) -> bool:
    """Whether they played in it, or in another hand on its score sheet."""
    if hand.player_for(viewer.pk):
        return True
    on_sheet = SheetTotal.objects.filter(sheet=hand.sheet_id, user=viewer.pk)
    return bool(hand.sheet_id and viewer.pk) and on_sheet.exists()
