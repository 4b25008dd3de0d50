from django.apps import apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from games.features.ratings import audit, exports, subscribers, upgrade
from games.features.ratings.models import Meeting, Rating, RatingChange
from games.play import events
from games.registry import Download, Feature

FEATURE = Feature(
    shown_subscribers=[(events.HandSettled, subscribers.rate_hand)],
    audits=[audit.problems],
    downloads=[
        Download(
            "ratings",
            _("Rating"),
            _("Your rating after each rated hand."),
            exports.rating_rows,
            by_days=True,
            for_guests=False,
        )
    ],
    kept=[Rating, RatingChange, Meeting],  # The other players' ratings follow from them.
)

post_migrate.connect(upgrade.after_migrating, sender=apps.get_app_config("games"))
