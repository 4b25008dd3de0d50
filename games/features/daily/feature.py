from django.utils.translation import gettext_lazy as _

from games.features.daily import audit, days, exports, offer, subscribers
from games.features.daily.models import DailyTry
from games.pages.offers import Rank
from games.play import events
from games.registry import Download, Feature

FEATURE = Feature(
    shown_subscribers=[(events.HandFinished, subscribers.unrank_if_unfair)],
    subscribers=[(events.HandSettled, subscribers.count_hand)],
    schedule={"games.daily": 30, "slow.daily_par": 30},
    after_restore=[days.after_restore],
    audits=[audit.problems],
    downloads=[
        Download("daily", _("Daily deal"), _("Your net on each deal, and your streak."), exports.daily_rows)
    ],
    erased=[DailyTry],
    offers={Rank.DAILY_DEAL: offer.todays_deal},
)
