"""Rating the hands of release 1.0, at the end of `migrate`.

A migration cannot: it meets the tables as they once were, and the audit wants today's arithmetic.
"""

from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import RatingChange
from games.plumbing import database
from games.ratings import recounting


def is_due() -> bool:
    return not RatingChange.objects.exists() and recounting.counted().exists()


def after_migrating(**signal: Any) -> None:
    if "plan" not in signal:  # `flush` sends this signal too.
        return
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()) and is_due():
        with database.writing():
            recounting.rebuild()
