"""Who may open a hand. Every page and file that shows a hand's cards, or links to them, asks here."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import rules
from games.features.daily import days
from games.features.daily.models import DailyTry
from games.models import Hand, Participant, SheetTotal, club_members
from games.models.hand import HandQuerySet, tidy_id
from games.refusals import Refusal

MESSAGES = {
    "hand_in_play": _("This hand is still in play. It opens when it ends."),
    "sealed": _("This hand is from today's daily deal. It opens when you finish all five, or at midnight."),
    "private": _("This hand is from a private table. Ask one of its players to share it."),
    "private.club": _("This hand was played in a club, and opens only for its members."),
}


def open_hand(hand_id: str, viewer: User | AnonymousUser) -> Hand:
    """The finished hand, with its players."""
    found = _with_refusals(Hand.objects.with_players().filter(pk=tidy_id(hand_id)), viewer)
    if not found:
        raise Refusal("no_such_hand", _("There is no hand at this address. Check that the link is whole."))
    [(hand, code)] = found
    if code:
        raise Refusal(code, MESSAGES[code])
    if _is_damaged(hand):
        raise Refusal("no_such_hand", _("This hand was voided because its record was damaged. Nobody paid."))
    return hand


def openable(hand_ids: Collection[str], viewer: User | AnonymousUser) -> set[str]:
    """Those of the hands that `open_hand` would open, in a few queries however many they are."""
    listed = Hand.objects.filter(pk__in=hand_ids).only("day", "voided", "private", "shared", "finished_at")
    hands = allowed(listed, viewer)
    ids = [hand.pk for hand in hands.values() if hand.voided]
    return hands.keys() - {hand.pk for hand in Hand.objects.in_bulk(ids).values() if _is_damaged(hand)}


def allowed(hands: HandQuerySet, viewer: User | AnonymousUser) -> dict[str, Hand]:
    """Those of the hands whose cards the viewer may see, by id."""
    return {hand.pk: hand for hand, code in _with_refusals(hands, viewer) if not code}


def may_see_sheet(hand: Hand, viewer: User | AnonymousUser) -> bool:
    """Sharing a private hand does not share its score sheet, and a former member keeps only the hand."""
    opens = club_members.open_to(viewer.pk, "table__club")
    return not hand.private or Hand.objects.filter(_was_there(viewer), opens, pk=hand.pk).exists()


def _with_refusals(hands: HandQuerySet, viewer: User | AnonymousUser) -> list[tuple[Hand, str]]:
    """Each hand with the code of its refusal, which is empty if the viewer may see it.

    Each rule has its own query, made only if some hand comes under it, since building one takes milliseconds.
    """
    found = list(hands)
    codes = _private_refusals([hand for hand in found if hand.private and not hand.shared], viewer)
    codes |= _daily_refusals([hand for hand in found if hand.day], viewer)
    return [(hand, codes.get(hand.pk, "") if hand.finished_at else "hand_in_play") for hand in found]


def _private_refusals(hands: list[Hand], viewer: User | AnonymousUser) -> dict[str, str]:
    if not hands or (viewer.is_staff and viewer.has_perm("games.view_hand")):
        return {}
    closed = Hand.objects.filter(~_was_there(viewer), pk__in=[hand.pk for hand in hands])
    return {pk: "private.club" if club else "private" for pk, club in closed.values_list("pk", "table__club")}


def _daily_refusals(hands: list[Hand], viewer: User | AnonymousUser) -> dict[str, str]:
    """A day's cards are for those who have finished its deals, until it ends. Staff are no exception."""
    if not hands:
        return {}
    still_sealed = Hand.objects.with_seal().filter(Q(sealed=True), pk__in=[hand.pk for hand in hands])
    sealed = dict(still_sealed.values_list("pk", "day"))
    if any(day and day < timezone.localdate() for day in sealed.values()):
        days.show_known()  # Midnight has only just passed.
        sealed = dict(still_sealed.values_list("pk", "day"))
    for hand in hands:
        hand.sealed = hand.pk in sealed  # Otherwise each hand would ask again.
    # A try at a seed that has since been replaced does not count.
    tries = DailyTry.objects.finished().current().filter(user=viewer.pk, deal__in=sealed.values())
    finished = set(tries.values_list("deal", flat=True))
    return {pk: "sealed" for pk, day in sealed.items() if day not in finished}


def _was_there(viewer: User | AnonymousUser) -> Q:
    """They played in the hand, or in another on its score sheet. In a club, being a member replaces that."""
    if not viewer.pk:  # A search for no user would find the bots.
        return Q(pk__in=[])
    played = Participant.objects.filter(hand=OuterRef("pk"), user=viewer.pk)
    on_sheet = SheetTotal.objects.filter(sheet=OuterRef("sheet"), user=viewer.pk)
    is_member = Q(Exists(club_members.clubs_of(viewer.pk).filter(club=OuterRef("table__club"))))
    return Q(Exists(played)) | Q(Exists(on_sheet), table__club=None) | is_member


def _is_damaged(hand: Hand) -> bool:
    if not hand.voided:
        return False
    try:
        hand.replay()
    except (rules.BadRecord, rules.IllegalAction):
        return True
    return False
