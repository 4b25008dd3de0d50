from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.features.events import (
    audit,
    entering,
    event_queries,
    exports,
    offer,
    page_context,
    rounds,
    subscribers,
)
from games.features.events.models import Entrant, Event
from games.features.events.topics import CallsTopic
from games.pages.offers import Rank
from games.play import events
from games.registry import Download, Feature

FEATURE = Feature(
    subscribers=[
        (events.HandSettled, subscribers.count_hand),
        (events.TableClosed, subscribers.close_pairings),
    ],
    each_second=[rounds.queue_due],
    audits=[audit.problems],
    viewer_flags=[page_context.HAS_EVENT],
    page_context=[page_context.entries],
    downloads=[
        Download(
            "events", pgettext_lazy("contest", "Events"), _("Your place in each event."), exports.event_rows
        )
    ],
    kept=[Event, Entrant],  # The other entrants' nets came from theirs.
    on_closing=[entering.forget],
    awaits_player=[lambda user_id: event_queries.live_entries(user_id).exists()],
    is_own_code=[event_queries.is_own_code],
    topics=[CallsTopic],
    offers={Rank.OWN_EVENT: offer.own_event, Rank.SITES_EVENT: offer.sites_event},
)
