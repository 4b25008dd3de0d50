"""Which hands a page may link to. The history feature refuses the others, each with its reason."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from games import rules
from games.features.daily.models import DailyTry, DailyTryQuerySet
from games.models import Hand, Participant, SheetTotal


def openable(hand_ids: Collection[str], viewer: User | AnonymousUser) -> set[str]:
    """Those of the hands that would open for the viewer. One query, and another if any was voided."""
    has_finished = Exists(finished_tries(viewer).filter(deal=OuterRef("day")))
    hands = Hand.objects.finished().filter(pk__in=hand_ids).with_seal().filter(Q(sealed=False) | has_finished)
    if not is_admin(viewer):
        allowed = Q(private=False) | Q(shared=True)
        if viewer.pk:
            allowed |= Q(Exists(Participant.objects.filter(hand=OuterRef("pk"), user=viewer.pk)))
            allowed |= Q(Exists(SheetTotal.objects.filter(sheet=OuterRef("sheet"), user=viewer.pk)))
        hands = hands.filter(allowed)
    found = dict(hands.values_list("pk", "voided"))
    voided = Hand.objects.filter(pk__in=[hand_id for hand_id, is_voided in found.items() if is_voided])
    return found.keys() - {hand.pk for hand in voided if not replays(hand)}


def finished_tries(viewer: User | AnonymousUser) -> DailyTryQuerySet:
    """Those that open a day's sealed hands. A try at a seed that has since been replaced does not."""
    return DailyTry.objects.finished().current().filter(user=viewer.pk)


def is_admin(viewer: User | AnonymousUser) -> bool:
    return viewer.is_staff and viewer.has_perm("games.view_hand")


def replays(hand: Hand) -> bool:
    try:
        hand.replay()
    except (rules.BadRecord, rules.IllegalAction):
        return False
    return True
