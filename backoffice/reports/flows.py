"""Pairs of players between whom chips run one way: the mark of new accounts losing on purpose."""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection

from accounts.models import User

MOST_ROWS = 100
# One-sided: no more than one chip came back for every four that went.
BACK_RATIO = 4

# Each loser's chips are shared among a hand's winners in proportion to what they won.
QUERY = f"""
    WITH parts AS (
        SELECT p.hand_id, p.user_id, p.chips,
            SUM(CASE WHEN p.chips > 0 THEN p.chips ELSE 0 END) OVER (PARTITION BY p.hand_id) AS pot
        FROM games_player p JOIN games_hand h ON h.id = p.hand_id
        WHERE h.dealt_at >= %s AND p.chips <> 0
    ), flows AS (
        SELECT loser.user_id AS giver, winner.user_id AS taker, COUNT(*) AS hands,
            SUM(CAST(-loser.chips AS DOUBLE PRECISION) * winner.chips / winner.pot) AS chips
        FROM parts loser JOIN parts winner ON winner.hand_id = loser.hand_id
        WHERE loser.chips < 0 AND winner.chips > 0
            AND loser.user_id IS NOT NULL AND winner.user_id IS NOT NULL
        GROUP BY loser.user_id, winner.user_id
    )
    SELECT there.giver, there.taker, there.hands, there.chips, COALESCE(back.chips, 0),
        COUNT(*) OVER (PARTITION BY there.taker) AS feeders
    FROM flows there LEFT JOIN flows back ON back.giver = there.taker AND back.taker = there.giver
    WHERE there.chips - COALESCE(back.chips, 0) >= %s
        AND there.chips >= {BACK_RATIO} * COALESCE(back.chips, 0)
    ORDER BY feeders DESC, there.taker, there.chips DESC LIMIT {MOST_ROWS}
"""


@dataclass(frozen=True)
class Flow:
    giver: User
    taker: User
    hands: int  # in which the giver lost to the taker
    given: int
    returned: int
    feeders: int  # how many givers this taker has


def one_sided(since: datetime, least: int) -> list[Flow]:
    """Flows of at least `least` chips net. Takers with the most givers come first."""
    with connection.cursor() as cursor:
        cursor.execute(QUERY, [connection.ops.adapt_datetimefield_value(since), least])
        rows = cursor.fetchall()
    users = User.objects.select_related("wallet").in_bulk({user for row in rows for user in row[:2]})
    return [
        Flow(users[giver], users[taker], hands, round(given), round(returned), feeders)
        for giver, taker, hands, given, returned, feeders in rows
    ]
