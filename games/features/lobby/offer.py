from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.amounts import format_amount
from accounts.models import User
from accounts.own_site.models import SiteSettings
from games.features.lobby import relief
from games.pages import viewer
from games.pages.offers import Offer


def relief_chips(request: HttpRequest, user: User) -> Offer | None:
    site = SiteSettings.of(request)
    if not relief.need(user, viewer.of(request).balance, site).can_claim:
        return None
    title, line = _("Out of chips?"), _("Here is some help, once a day.")
    action = _("Claim %(chips)s chips") % {"chips": format_amount(site.relief_chips)}
    return Offer("relief", title, line, reverse("relief"), action, art="wallet", posts=True)


def own_table(request: HttpRequest, user: User) -> Offer | None:
    at = viewer.of(request).at
    if not at.table:
        return None
    title = _("Table %(code)s") % {"code": at.table}
    line = _("You are in a hand there.") if at.in_hand else _("You have a seat there.")
    return Offer("table", title, line, reverse("table", args=[at.table]), _("Back to the table"), art="cards")
