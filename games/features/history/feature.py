from django.utils.translation import gettext_lazy as _

from games.features.history import exports
from games.models import Participant
from games.registry import Download, Feature

FEATURE = Feature(
    downloads=[
        Download("history", _("History"), _("One row for each hand."), exports.history_rows, by_days=True),
        Download(
            "statement",
            _("Wallet"),
            _("Every line of your statement, with the balance after it."),
            exports.statement_rows,
            by_days=True,
            for_guests=False,
        ),
    ],
    kept=[Participant],  # The other players' hands stay whole.
    proofs_of_play=[Participant.objects.all()],
)
