"""How a hand went for a player, as history files it.

Wins are counted by the stored outcome, which is `lost` for all but the first out. A second place can gain.
"""

from django.db.models import Q
from django.utils.translation import pgettext_lazy

from games.models import Outcome, Participant

GAINED, EVEN = "gained", "even"
LABELS = {
    Outcome.WON.value: Outcome.WON.label,
    GAINED: pgettext_lazy("outcome", "Gained"),
    EVEN: pgettext_lazy("outcome", "Broke even"),
    Outcome.LOST.value: Outcome.LOST.label,
    Outcome.VOIDED.value: Outcome.VOIDED.label,
}
FILTERS = {
    Outcome.WON.value: Q(outcome=Outcome.WON),
    GAINED: Q(outcome=Outcome.LOST, cards__gt=0),
    EVEN: Q(outcome=Outcome.LOST, cards=0),
    Outcome.LOST.value: Q(outcome=Outcome.LOST, cards__lt=0),
    Outcome.VOIDED.value: Q(outcome=Outcome.VOIDED),
}


def of(player: Participant) -> str:
    if player.outcome != Outcome.LOST or player.cards is None or player.cards < 0:
        return player.outcome
    return GAINED if player.cards else EVEN
