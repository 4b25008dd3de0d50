from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.features.clubs import club_queries, membership, offer, page_context
from games.features.clubs.exports import club_rows
from games.features.clubs.models import Club, Member
from games.features.clubs.seasons import audit, counting, exports
from games.features.clubs.seasons.models import OF_PLAYERS
from games.features.clubs.topics import ClubsTopic
from games.pages.offers import Rank
from games.play import events
from games.registry import Download, Feature

FEATURE = Feature(
    subscribers=[(events.HandSettled, counting.count_hand)],
    schedule={"games.tidy_clubs": 30},
    audits=[audit.problems],
    viewer_flags=[page_context.IN_A_CLUB],
    page_context=[page_context.in_a_club],
    topics=[ClubsTopic],
    downloads=[
        Download("clubs", pgettext_lazy("group", "Clubs"), _("The clubs that you have joined."), club_rows),
        Download("seasons", _("Club seasons"), _("Your results in each season of a club."), exports.own_rows),
    ],
    kept=[Club, Member, *OF_PLAYERS],  # The other members' results came from theirs.
    on_ban=[membership.after_losing_account],
    on_closing=[membership.after_losing_account],
    proofs_of_play=[Member.objects.filter(status=Member.Status.ACTIVE, club__closed_at=None)],
    is_own_code=[club_queries.is_own_code],
    offers={Rank.CLUB_TABLE: offer.club_table},
)
