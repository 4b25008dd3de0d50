from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from games.features.sheets import sheet_queries
from games.pages.house_rules import scoring_option
from games.pages.ranges import Between
from games.pages.spreadsheets import time_heading
from games.templatetags.formats import with_mark


def sheet_rows(user: User, between: Between = None) -> Iterator[tuple[object, ...]]:
    """Of a club that they are no longer in, a sheet has only their own line."""
    yield (
        time_heading(),
        _("Score sheet"),
        _("Scoring"),
        _("Place"),
        _("Player"),
        _("Hands played"),
        _("Net"),
    )
    hidden = sheet_queries.of_former_clubs(user.pk)
    for sheet in sheet_queries.oldest_first(user.pk, between):
        head = sheet.started_at, sheet.pk, str(scoring_option(sheet.scoring).label)
        yield from (
            (*head, place, with_mark(total.name, total.user), total.hands, total.net)
            for place, total in sheet_queries.ranking(sheet)
            if total.user_id == user.pk or sheet.pk not in hidden
        )
