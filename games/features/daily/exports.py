from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from games.features.daily.models import DailyTry


def daily_rows(user: User) -> Iterator[tuple[object, ...]]:
    """One row for each deal that was played."""
    deal, hand = pgettext("daily", "Deal"), pgettext("its id", "Hand")
    yield capfirst(_("day")), deal, hand, _("Net cards"), _("Days in a row")
    for own in list(DailyTry.objects.filter(user=user).order_by("deal", "draw")):
        for number, (hand_id, net) in enumerate(zip(own.hands, own.nets, strict=True), 1):
            yield own.deal_id, number, hand_id, net, own.streak
