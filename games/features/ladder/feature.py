from django.utils.translation import gettext_lazy as _

from games.features.ladder import audit, exports, matches, offer
from games.features.ladder.models import LadderMatch
from games.pages.offers import Rank
from games.play import events
from games.registry import Download, Feature

FEATURE = Feature(
    subscribers=[(events.SheetChanged, matches.keep_score)],
    audits=[audit.problems],
    downloads=[Download("ladder", _("The ladder"), _("One row for each match."), exports.match_rows)],
    erased=[LadderMatch],
    offers={Rank.RUNG: offer.current_rung},
)
