from django.utils.translation import gettext_lazy as _

from games.features.reviews import audit, background, exports
from games.features.reviews.models import Review
from games.registry import Download, Feature

FEATURE = Feature(
    schedule={"slow.resume_review": 5, "slow.background_review": background.EVERY_SECONDS},
    audits=[audit.problems],
    downloads=[
        Download(
            "reviews",
            _("Reviews"),
            _("Each decision in your reviewed hands, and what it cost."),
            exports.review_rows,
            by_days=True,
        )
    ],
    erased=[Review],
)
