from django.utils.translation import gettext_lazy as _

from games.features.sheets import audit, exports
from games.models import SheetTotal
from games.registry import Download, Feature

FEATURE = Feature(
    audits=[audit.problems],
    downloads=[
        Download(
            "sheets",
            _("Score sheets"),
            _("Everyone's total on each sheet that you are on."),
            exports.sheet_rows,
            by_days=True,
        )
    ],
    kept=[SheetTotal],  # A sheet adds up to zero.
)
