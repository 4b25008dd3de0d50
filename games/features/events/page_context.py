from functools import cache

from django.http import HttpRequest

from games.features.events import event_queries
from games.features.events.models import Entrant
from games.pages import viewer


def entries(request: HttpRequest) -> dict[str, object]:
    """An entrant's pages listen for the call to a round."""

    @cache
    def own_entries() -> list[Entrant]:
        return list(event_queries.live_entries(request.user.pk or 0)) if viewer.of(request).has_event else []

    return {"own_entries": own_entries}
