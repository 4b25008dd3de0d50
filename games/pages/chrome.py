"""What every page may show around its content."""

from functools import cache
from typing import cast

from django.conf import settings
from django.http import HttpRequest

from accounts.models import User
from accounts.own_site.models import SiteSettings
from games.models import Participant, Site
from games.store import seats


def chrome(request: HttpRequest) -> dict[str, object]:
    """A context processor. The queries are functions, so a page that shows neither pays for neither."""

    @cache
    def whereabouts() -> seats.Whereabouts:
        # A request refused for its Host header never got a user.
        user = getattr(request, "user", None)
        return seats.whereabouts(user.pk) if user and user.pk else seats.Whereabouts()

    def owned() -> int:
        """With the wager, as the seat shows it: the wallet alone would read as a loss."""
        user = cast(User, request.user)
        held = Participant.objects.held_wagers([user.pk]) if whereabouts().in_hand else {}
        return user.wallet.balance + held.get(user.pk, 0)

    def own_site() -> SiteSettings:
        return SiteSettings.of(request)

    def shows_announcement() -> bool:
        closed = request.COOKIES.get("announcement_closed")
        return bool(own_site().announcement) and closed != str(own_site().announcement_number)

    return {
        "owned_chips": owned,
        "my_table": lambda: whereabouts().table,
        "my_turn": lambda: whereabouts().your_turn,
        "site_status": cache(Site.load),
        "own_site": own_site,
        "shows_announcement": shows_announcement,
        "welcome_chips": lambda: own_site().welcome,
        "mail_configured": settings.MAIL_CONFIGURED,
    }
