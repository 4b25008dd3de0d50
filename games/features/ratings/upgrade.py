"""At the end of `migrate`: rating the hands of release 1.0, and marking who was provisional up to 2.0.

A migration cannot: it meets the tables as they once were, and the audit wants today's arithmetic.
"""

from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.features.ratings import provisional, recounting
from games.features.ratings.models import RatingChange
from games.models import Participant
from games.plumbing import database


def is_due() -> bool:
    return _has_unrated_hands() or _has_unmarked_players()


def _has_unrated_hands() -> bool:
    return not RatingChange.objects.exists() and recounting.counted().exists()


def _has_unmarked_players() -> bool:
    return Participant.objects.filter(provisional=None).exists()


def after_migrating(**signal: Any) -> None:
    if "plan" not in signal:  # `flush` sends this signal too.
        return
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if _has_unrated_hands():
        with database.writing():
            recounting.rebuild()
    if _has_unmarked_players():
        with database.writing():
            recounting.hold_settlements()
            provisional.rebuild()
