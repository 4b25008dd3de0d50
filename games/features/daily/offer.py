from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.features.daily import daily_results
from games.models import Phase
from games.pages.offers import Offer


def todays_deal(request: HttpRequest, user: User) -> Offer | None:
    """Until their try is over."""
    own, streak = daily_results.standing(user.pk)
    if own and (own.finished_at or own.table.phase == Phase.CLOSED):
        return None
    if own:
        line = _("Your try is waiting where you left it.")
    elif streak > 1:
        line = _("Keep up your %(days)s days in a row.") % {"days": streak}
    else:
        line = _("Five deals, the same for everyone.")
    action = _("Go on") if own else _("Try it")
    return Offer("daily", _("Daily deal"), line, reverse("daily"), action, art="daily")
