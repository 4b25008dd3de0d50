"""What every page may show around its content."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest

from games.models import Site
from games.services import seating


def chrome(request: HttpRequest) -> dict[str, object]:
    """A context processor. The queries are functions, so a page that shows neither pays for neither."""

    def my_table() -> str | None:
        # A request refused for its Host header never got a user.
        user = getattr(request, "user", None)
        return seating.table_of(user.pk) if user and user.pk else None

    return {
        "my_table": cache(my_table),
        "site_status": cache(Site.load),
        "welcome_chips": settings.WELCOME_CHIPS,
        "mail_configured": settings.MAIL_CONFIGURED,
    }
