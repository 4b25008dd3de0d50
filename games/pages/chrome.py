"""What every page may show around its content."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest

from accounts.own_site.models import SiteSettings
from games import registry
from games.pages import viewer
from games.plumbing import site_time
from games.store import facts


def chrome(request: HttpRequest) -> dict[str, object]:
    """A context processor. The queries are functions, so a page that shows none of it pays nothing."""

    def owned() -> int:
        """With every wager, also one in a hand that they left: the wallet alone would read as a loss."""
        own = viewer.of(request)
        return own.balance + own.held

    def own_site() -> SiteSettings:
        return SiteSettings.of(request)

    def shows_announcement() -> bool:
        closed = request.COOKIES.get("announcement_closed")
        return bool(own_site().announcement) and closed != str(own_site().announcement_number)

    context = {
        "owned_chips": owned,
        "has_played": lambda: viewer.of(request).has_played,
        "my_table": lambda: viewer.of(request).at.table,
        "my_turn": lambda: viewer.of(request).at.your_turn,
        "maintenance_notice": cache(facts.maintenance),
        "own_site": own_site,
        "shows_announcement": shows_announcement,
        "welcome_chips": lambda: own_site().welcome,
        "site_zone": site_time.zone_name(),
        "mail_configured": settings.MAIL_CONFIGURED,
    }
    for feature in registry.features():
        for provide in feature.page_context:
            context |= provide(request)
    return context
